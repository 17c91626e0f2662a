import datetime
import io
import posixpath
import re
import zipfile

import pytest
from django.core.management import CommandError, call_command

from league.errors import Refused
from league.files.static_copy import crawling, site_files
from league.models import Event, Player, Team
from league.queries.sheets.inputs import SheetInput
from league.services.club.roster import change_player, change_team
from league.services.events.events import change_event
from league.services.sheets.saving import save_sheet
from league.web.standings import event
from tests import club


def publish(place):
    call_command("publish", str(place), stdout=io.StringIO())


def test_the_copy_has_the_public_pages_and_files_and_nothing_private(director, night):
    hidden = club.night(director, "EF", name="Private practice", published=False)
    match = club.card_of(night, "A", "B").match
    save_sheet(director, match, SheetInput(club.SEVEN_TWO), base=0)
    details = {"name": "Ann Secret", "email": "secret@example.com", "shown_as": "anonymous"}
    change_player(director, Player.objects.get(name="A1"), **details)
    change_player(director, Player.objects.get(name="B1"), name="Bo Secret", shown_as="initials")
    change_team(director, Team.objects.get(name="A"), name="")

    files = dict(site_files())

    wanted = ("standings/index.html", f"matches/{match.pk}/index.html", "standings.pdf", "hands.xlsx")
    assert {"index.html", "static/css/site.css", *(f"events/{night.slug}/{name}" for name in wanted)} <= {
        *files
    }
    everything = " ".join([*files, *(content.decode(errors="ignore") for content in files.values())]).lower()
    assert "b.s." in everything
    for private in ("secret", hidden.slug, "private practice", "sign in", "<form", "<script", "url:http"):
        assert private not in everything
    assert not re.search(r'(href|src)="(/|\w+://)', everything)


@pytest.mark.parametrize("page", ["index.html", "a/index.html", "a/1/index.html", "a/12/b/index.html"])
def test_a_link_takes_the_shortest_way_to_its_file(page):
    for file in (page, "index.html", "a.csv", "a/1.pdf", "a/1/index.html", "a/12/index.html", "ab/1/c.css"):
        assert crawling._path_from(page, file) == posixpath.relpath(file, posixpath.dirname(page) or ".")


def test_paging_is_followed(db):
    day = datetime.date(2020, 1, 1)
    Event.objects.bulk_create(
        Event(name="Night", slug=f"night-{number}", date=day, published=True, rules_settings={})
        for number in range(51)
    )
    pages = {}
    for name, content in site_files():
        pages[name] = content
        if {"events/index.html", "events/index-page-2.html"} <= pages.keys():
            break

    assert b'href="index-page-2.html"' in pages["events/index.html"]
    assert b'href="index.html">Previous' in pages["events/index-page-2.html"]


def test_a_site_behind_https_is_copied_too(night, settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "https://club.example.com", ["club.example.com"]
    settings.SECURE_SSL_REDIRECT = True

    assert f"events/{night.slug}/standings/index.html" in dict(site_files())


def test_a_page_that_fails_stops_the_copy(night, monkeypatch):
    monkeypatch.setattr(event, "cross_table", lambda *arguments: 1 / 0)

    with pytest.raises(Refused, match="cross-table/ failed"):
        dict(site_files())


def test_the_button_gives_a_zip_of_what_the_public_sees(night, as_director, as_scorer):
    assert "Download the copy" in as_director.get("/publish/").text
    archive = zipfile.ZipFile(io.BytesIO(as_director.get("/publish/site.zip").getvalue()))

    assert archive.testzip() is None
    assert b"Test night" in archive.read("index.html")
    assert b"Signed in" not in archive.read("index.html")
    assert "for directors" in as_scorer.get("/publish/site.zip").text


def test_the_command_replaces_its_own_files_and_no_others(director, night, tmp_path):
    publish(tmp_path)
    assert (tmp_path / "events" / night.slug / "index.html").exists()
    (tmp_path / "CNAME").write_text("club.example.com")
    change_event(director, night, published=False)

    publish(tmp_path)

    assert not (tmp_path / "events" / night.slug).exists()
    assert (tmp_path / "CNAME").exists()


def test_the_command_refuses_a_folder_that_has_other_files(db, tmp_path):
    (tmp_path / "index.html").write_text("Mine")

    with pytest.raises(CommandError, match="has other files"):
        publish(tmp_path)
    with pytest.raises(CommandError, match="cannot be written"):
        publish(tmp_path / "missing" / "site.zip")

    assert (tmp_path / "index.html").read_text() == "Mine"


def test_the_command_writes_a_zip(db, tmp_path):
    publish(tmp_path / "site.zip")

    assert [file.name for file in tmp_path.iterdir()] == ["site.zip"]
    assert "index.html" in zipfile.ZipFile(tmp_path / "site.zip").namelist()
