from time import perf_counter

import pytest
from django.http import HttpResponse

from league.files.exports.downloads import Download
from league.hosting.serving.exchange import ARRIVED, STARTED
from league.http.snapshots import polled, public_file
from league.models import Event
from league.services.club.settings import change_club
from tests import club
from tests.support.pdfs import pdf_text


@pytest.fixture
def fetch(rf, night):
    def build(event, paper):
        download.builds += 1
        return Download("Sample", "txt", f"{event.revision} {paper}".encode())

    def download(paper="letter", **environ):
        return public_file(rf.get("/", **environ), build, Event.objects.get(pk=night.pk), paper)

    download.builds = 0
    return download


def test_a_file_is_built_once_for_each_edition_and_each_choice(fetch, night, director):
    first = fetch()
    assert (fetch().content, fetch.builds) == (first.content, 1)
    assert fetch("a4")["ETag"] != first["ETag"]
    assert fetch(HTTP_IF_NONE_MATCH=first["ETag"]).status_code == 304

    club.play(director, night, A=7, B=2)

    assert fetch(HTTP_IF_NONE_MATCH=first["ETag"]).content not in (b"", first.content)
    assert fetch.builds == 3


def test_a_file_of_no_event_follows_the_clubs_name(as_public, director):
    before = as_public.get("/rules/straight/card.pdf")

    change_club(director, name="Renamed Club")

    after = as_public.get("/rules/straight/card.pdf", headers={"If-None-Match": before["ETag"]})
    assert "Renamed Club" in pdf_text(after)


def test_a_first_load_is_drawn_from_the_latest_edition_whatever_its_tag_says(rf, night, director):
    def load():
        event = Event.objects.get(pk=night.pk)
        return polled(rf.get("/"), event, lambda _: "same", lambda: HttpResponse(event.edition), shared=True)

    before = load()
    club.play(director, night, A=7, B=2)

    assert load().content != before.content


def test_a_file_built_while_a_request_waited_will_do_for_it_but_not_for_a_later_one(fetch, night, director):
    arrived = perf_counter()
    built = fetch(**{STARTED: arrived + 1})
    club.play(director, night, A=7, B=2)

    waited, later = fetch(**{ARRIVED: arrived}), fetch(**{ARRIVED: arrived + 2})

    assert (waited.content, waited["ETag"]) == (built.content, built["ETag"])
    assert later.content != built.content
