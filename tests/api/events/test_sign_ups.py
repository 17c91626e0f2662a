import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from league.services.club.pasted_names import add_listed_players
from league.services.rounds.draws import request_draw
from tests import club
from tests.api.callers import ok


@pytest.fixture
def event(director):
    return club.event_of(director, "AB", kind="tournament", date=datetime.date(2099, 5, 2))


def test_a_sign_up_goes_from_the_public_to_an_entrant(event, director, api_director, api_public):
    at, (member,) = f"events/{event.slug}", add_listed_players(director, "Ann Oak")
    sent = {"name": "Ann Oak", "partner": "Bo Elm", "phone": "555-0100"}
    assert "not taking sign-ups" in api_public.post(f"{at}/sign-ups/", sent).content.decode()
    ok(api_director.patch(f"{at}/flyer/", {"cap": 2, "fee": "40", "takes_sign_ups": True}))
    assert ok(api_public.get(f"{at}/flyer/"))["places_left"] == 0

    receipt = api_public.post(f"{at}/sign-ups/", sent).json()
    assert receipt == {"id": event.sign_ups.get().pk, "state": "waiting_list"}
    assert api_public.get(f"{at}/sign-ups/").status_code == 401
    (question,) = ok(api_director.get(f"{at}/sign-ups/"))["results"][0]["questions"]
    assert question["members"] == [{"id": member.pk, "name": "Ann Oak"}]
    acceptance = {"sign_ups": [receipt["id"]], "same_as": {question["key"]: member.pk}}
    for _ in range(2):
        entrant = ok(api_director.post(f"{at}/sign-ups/accept/", acceptance))
        assert (entrant["number"], entrant["first_player"]) == (3, member.pk)


def test_a_list_is_previewed_imported_and_accepted(event, api_director):
    at, text = f"events/{event.slug}/sign-ups", "Aces: Ann Oak, Bo Elm\nKings: Cy Ash, Di Fir"
    read = ok(api_director.post(f"{at}/import/", {"text": text, "preview": True}))
    assert (read["rows"][0]["sign_up"]["partner"], event.sign_ups.count()) == ("Bo Elm", 0)
    ok(api_director.post(f"{at}/import/", {"text": text}))
    ids = list(event.sign_ups.values_list("pk", flat=True))
    assert api_director.post(f"{at}/decline/", {"sign_ups": ids[1:]}).status_code == 204
    assert [one["name"] for one in ok(api_director.post(f"{at}/accept-all/", {"sign_ups": ids}))] == ["Aces"]


def test_a_list_sent_as_both_a_file_and_text_is_refused(event, api_director):
    file = SimpleUploadedFile("list.csv", b"Player 1,Player 2\nCy Ash,Di Fir")
    address = f"events/{event.slug}/sign-ups/import/"

    refused = api_director.post(address, {"file": file, "text": "Ann Oak & Bo Elm"}, format="multipart")

    assert (refused.status_code, event.sign_ups.count()) == (400, 0)
    file.seek(0)
    ok(api_director.post(address, {"file": file, "text": ""}, format="multipart"))
    assert event.sign_ups.get().name == "Cy Ash"


def test_a_scorer_works_the_door_and_a_director_leaves_out_the_missing(director, api_scorer, api_director):
    event = club.event_of(director, "ABC", kind="tournament")
    at, ids = f"events/{event.slug}", list(event.entrants.values_list("pk", flat=True))
    for pk in ids[:2]:
        ok(api_scorer.patch(f"{at}/entrants/{pk}/check-in/", {"here": True, "paid": "12.50"}))
    door = ok(api_scorer.get(f"{at}/check-in/"))
    assert (door["here"], door["expected"], door["collected"]) == (2, 3, "25.00")
    draw = request_draw(director, event.stages.get())
    assert api_director.post(f"{at}/draws/{draw.pk}/leave-out/", {"entrants": ids}).status_code == 202
    assert event.entrants.get(withdrawn=True).name == "C"


def test_a_director_corrects_a_sign_up(event, api_director, api_scorer):
    at = f"events/{event.slug}/sign-ups"
    made = api_director.post(f"{at}/", {"name": "Ann Oak", "needs_partner": True}).json()
    one = f"{at}/{made['id']}/"
    basis = ok(api_director.get(one))["basis"]
    saved = ok(api_director.patch(one, {"partner": "Bo Elm", "basis": basis}))
    assert (saved["partner"], saved["needs_partner"]) == ("Bo Elm", False)
    assert api_director.patch(one, {"partner": "Cy Ash", "basis": basis}).json()["code"] == "stale"
    assert api_scorer.get(one).status_code == 403
