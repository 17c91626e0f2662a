import json
from io import BytesIO
from random import Random

import pytest
from django.core.management import call_command
from PIL import Image

from benchmarks.paper.handwriting import plain_digits
from benchmarks.paper.pen import Pen
from league.errors import Unreadable
from league.scanning.boxes import Box
from tests import photos


@pytest.fixture
def run(capsys):
    def run_command(*arguments):
        status = 0
        try:
            call_command(*map(str, arguments))
        except SystemExit as stop:
            status = stop.code
        out, errors = capsys.readouterr()
        return status, list(map(json.loads, out.splitlines())) if "--json" in arguments else out, errors

    return run_command


def test_what_is_written_in_the_listed_boxes_is_read_back(run, tmp_path):
    _, (blank,), _ = run("blanksheet", tmp_path / "blank.pdf", "--paper", "a4", "--json")
    page = photos.printed((tmp_path / "blank.pdf").read_bytes())
    pen = Pen(page, photos.SCALE, (0, 0), plain_digits(), Random(0), mess=0.1)
    places = {(one["hand"], one["field"], one.get("value")): Box(*one["box"]) for one in blank["boxes"]}
    hand = {"bidder": "E", "bid": "31", "trump": "doubles", "result": "set"}
    for field, value in hand.items():
        pen.mark(places[1, field, value])
    pen.write(places[None, "final_ns", None], 1)
    pen.write(places[None, "final_ew", None], 0)
    (tmp_path / "a.jpg").write_bytes(photos.photo(pen.finish()))

    status, (line,), _ = run("readsheets", tmp_path / "a.jpg", "--json")
    assert (status, line["page"], line["found"], line["ok"]) == (0, 1, True, True)
    assert (line["hands"], line["final"], line["score"], line["unsure"]) == ([hand], [1, 0], [1, 0], [])


def test_the_other_files_are_read_after_one_that_has_no_sheet_or_is_no_picture(run, tmp_path):
    wall = BytesIO()
    Image.new("L", (400, 300), 180).save(wall, "PNG")
    files = {
        "wall.png": wall.getvalue(),
        "sheet.jpg": photos.photo_of_blank(final=(7, 7)),
        "notes.txt": b"notes",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)

    status, (first, second), _ = run("readsheets", tmp_path / "wall.png", tmp_path / "sheet.jpg", "--json")
    assert (status, first["found"], second["found"], second["ok"]) == (1, False, True, False)
    assert "No score sheet" in first["message"]

    status, report, errors = run("readsheets", tmp_path / "notes.txt", tmp_path / "sheet.jpg")
    assert status == 2
    assert "notes.txt: This is not a picture" in errors
    assert "cannot end 7-7" in report


def test_a_sheet_cannot_be_written_into_a_folder_that_is_not_there(run, tmp_path):
    with pytest.raises(Unreadable, match="cannot be written"):
        run("blanksheet", tmp_path / "nowhere" / "blank.pdf")
