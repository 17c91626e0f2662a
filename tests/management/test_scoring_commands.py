import json
from random import Random

import pytest
from django.core.management import call_command

from league.errors import Unreadable
from tests.scoring.playing import DRAW, STRAIGHT, played_draw_hand, played_hand

SHEETS = """sheet,bidder,bid,result,ns,ew
T1,N,84,made,2,0
T1,E,30,made,3,0
T2,W,210,made,0,5
T2,N,84,set,0,7
T3,W,210,made,0,5
T3,N,84,set,0,7
T3,,,,0,8
"""
HAND = played_hand(Random(1), STRAIGHT)


@pytest.fixture
def run(tmp_path, capsys):
    def run_on(verb, text, *options):
        file = tmp_path / "input"
        file.write_text(text, encoding="utf-8")
        status = 0
        try:
            call_command(verb, str(file), *options)
        except SystemExit as stop:
            status = stop.code
        lines = capsys.readouterr().out.splitlines()
        return status, list(map(json.loads, lines)) if "--json" in options else lines

    return run_on


def test_each_sheet_gets_its_line_though_one_is_wrong(run):
    status, (first, second, third) = run("checksheets", SHEETS, "--json")

    assert status == 1
    assert [(found["severity"], found["hand"], found["line"]) for found in first["findings"]] == [
        ("error", 2, 3)
    ]
    assert first["suspects"] == [{"hand": 2, "field": "result"}, {"hand": 2, "field": "bidder"}]
    assert [second[key] for key in ("sheet", "ok", "score", "winner")] == ["T2", True, [0, 7], 1]
    assert third["suspects"] == [{"hand": 3, "field": "ew"}]


def test_sheets_in_words(run):
    _, lines = run("checksheets", SHEETS)

    assert lines[1].startswith("  Error on line 3. Hand 2: East bid 30")
    assert "Sheet T2 adds up: NS 0, EW 7; won by EW." in lines
    assert lines[-1] == "3 sheets, 2 with an error."


def test_a_warning_alone_is_no_failure(run):
    status, lines = run("checksheets", "out,left1,left2\n1,0,21\n", "--rules", "draw")

    assert (status, lines[0]) == (0, "The sheet adds up: Seat 1 21, Seat 2 0; no winner.")
    assert "Warning" in lines[1]


def test_a_sheet_past_the_limit_still_gets_its_line(run):
    status, (answer,) = run("checksheets", "bid\n" + "pass\n" * 300, "--json")

    assert (status, answer["findings"][-1]["code"]) == (1, "too_many_hands")


def test_each_hand_gets_its_line_though_one_is_wrong(run):
    text = "\n".join(map(json.dumps, [{**HAND, "id": "a", "plays": ["7-7"]}, HAND]))

    status, (first, second) = run("replay", text, "--json")

    assert (status, first["id"], first["ok"], first["play"]) == (1, "a", False, 1)
    assert (second["id"], second["ok"], sum(second["points"])) == (2, True, 42)


def test_hands_in_words(run):
    status, lines = run("replay", json.dumps(HAND))

    assert (status, len(lines)) == (0, 9)
    assert lines[-1].startswith("  Score: NS ")
    _, lines = run("replay", json.dumps(played_draw_hand(Random(1), DRAW, 3)), "--rules", "draw")
    assert lines[-1].startswith("  Pips left: ")


def test_a_broken_file_prints_no_answers(run, capsys):
    with pytest.raises(Unreadable, match="Line 2"):
        run("replay", json.dumps(HAND) + "\n{", "--json")

    assert capsys.readouterr().out == ""
