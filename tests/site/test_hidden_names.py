"""A hidden member's name is in no text that anybody but a director reads."""

import pytest
from django.db import connection
from django.db.models import CharField, Value
from django.db.models.functions import Concat
from django.test import Client
from django.test.utils import CaptureQueriesContext

from league.access import Access
from league.errors import NeedsConfirmation
from league.models import (
    Club,
    Draw,
    Entrant,
    Event,
    FrontPage,
    HouseRules,
    OutsideEvent,
    Player,
    Season,
    SheetVersion,
    Stage,
    Team,
)
from league.models.live import Captain
from league.models.sign_ups import CheckIn, Flyer
from league.queries.hidden_names import screened, with_real_names
from league.services.club.merging import merge_players
from league.services.club.public_names import FREE_TEXT
from league.services.club.roster import (
    add_player,
    change_player,
    change_team,
    remove_player,
    screen_overlooked_titles,
)
from league.services.events.check_in import check_in
from league.services.events.events import change_event
from league.services.live.clock import announce
from tests import club
from tests.api.callers import caller, ok
from tests.asking import basis_in, go_ahead
from tests.conftest import signed_in
from tests.league import home_league, seen_by
from tests.site.routes import sample_routes
from tests.site.test_access import SLOW, words_of
from tests.web.pages import text_of


@pytest.fixture
def ruth(director, night):
    return change_player(director, Player.objects.get(name="A1"), name="Ruth Ann Peña", shown_as="anonymous")


def screen(event, text):
    return screened(Event.objects.get(pk=event.pk), text)


@pytest.mark.slow
def test_no_route_gives_away_a_name_that_was_typed_into_a_text(director, scorer, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    routes = [one for one in sample_routes(director) if "GET" in one.rules and one.name not in SLOW]
    zelda = add_player(director, name="Zelda Quince", shown_as="initials")
    CheckIn.objects.bulk_create(
        [CheckIn(entrant=one) for one in Entrant.objects.all()], ignore_conflicts=True
    )
    Flyer.objects.bulk_create([Flyer(event=one) for one in Event.objects.all()], ignore_conflicts=True)
    FrontPage.objects.get_or_create()
    for model, columns in FREE_TEXT.items():
        assert model.objects.update(**dict.fromkeys(columns, f"Ask {zelda.name}"))
    SheetVersion.objects.update(overruled=True)
    Draw.objects.update(notes=[zelda.name])
    for model in (Club, Event, HouseRules, OutsideEvent, Season, Stage):
        model.objects.update(name=Concat(Value(f"{zelda.name} "), "pk", output_field=CharField()))
    Event.objects.update(rules_name=zelda.name)
    Stage.objects.update(pool_names=[zelda.name])
    screen_overlooked_titles()
    cast = [(Client(), (Access.PUBLIC, Access.LINK)), (signed_in(scorer), (Access.SCORER,))]

    read = {
        route.address: words_of(client.get(route.address))
        for client, admitted in cast
        for route in routes
        if route.rules["GET"] in admitted
    }

    assert [address for address, words in read.items() if "Zelda" in words] == []
    assert sum("Ask Z.Q." in words for words in read.values()) > 30


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Ruth Ann Peña was late", "@ was late"),
        ("ruth pena, again", "@, again"),
        ("PEÑA, RUTH", "@"),
        ("Ruth_Pen\u0303a-2.jpg", "@-2.jpg"),
        ("RuthPena.jpg", "@.jpg"),
        ("At Ruth’s, with Mrs. Peña", "At @’s, with Mrs. @"),
        ("Ruth lives on Peña Street", "@ lives on Peña Street"),
        ("Ruthless, and a penalty", "Ruthless, and a penalty"),
    ],
)
def test_a_name_is_found_however_it_is_written(night, ruth, typed, shown):
    assert screen(night, typed) == shown.replace("@", ruth.public_name)


def test_words_that_do_not_give_her_away_stay(director, night, ruth):
    change_player(director, Player.objects.get(name="B1"), name="Ruth Elm")
    mark = change_player(director, Player.objects.get(name="C1"), name="Mark Young", shown_as="initials")
    elsewhere = club.event_of(director, "XY")

    assert screen(night, "Ruth Elm, and Ruth") == "Ruth Elm, and Ruth"
    assert screen(night, "Mark your sheets, young and old") == "Mark your sheets, young and old"
    assert screen(night, "Mark Young and Ruth Peña") == f"{mark.public_name} and {ruth.public_name}"
    assert screen(elsewhere, "Peña Park, says Ruth Peña") == f"Peña Park, says {ruth.public_name}"


def test_a_hosts_address_loses_only_her_whole_name(director):
    event = home_league(director, "AB")
    ann = change_player(director, Player.objects.get(name="A1"), name="Ann Oak", shown_as="initials")
    Captain.objects.update(home="Ann Oak, 9 Oak Hollow")

    assert seen_by(event, "B", "A").address == f"{ann.public_name}, 9 Oak Hollow"


def test_her_earlier_names_and_her_teams_are_hidden_too(director, night, ruth):
    team = change_team(director, Team.objects.get(name="A"), name="Los Peñas")
    go_ahead(merge_players, director, keep=ruth, drop=add_player(director, name="Ruthie Oak"))

    assert screen(night, "Ruthie Oak, of Los Peñas") == f"{ruth.public_name}, of {team.name}"


def test_hiding_and_showing_reach_an_event_that_she_is_not_in(director, night, as_public):
    zelda = add_player(director, name="Zelda Quince")
    announce(director, night, "Thanks to Zelda Quince")

    for shown_as, words in (("name", "Zelda Quince"), ("initials", "Z.Q."), ("name", "Zelda Quince")):
        change_player(director, zelda, shown_as=shown_as)

        assert f"Thanks to {words}" in text_of(as_public.get(f"/events/{night.slug}/wall/"))


def test_removing_her_from_the_roster_asks_and_brings_her_name_back_nowhere(director, night, ruth):
    zelda = add_player(director, name="Zelda Quince", shown_as="initials")
    change_event(director, night, name="Zelda Quince Cup, for Ruth Peña")
    announce(director, night, "Thanks to Zelda Quince and Ruth Peña")

    with pytest.raises(NeedsConfirmation):
        remove_player(director, zelda)
    go_ahead(remove_player, director, zelda)
    change_player(director, ruth, shown_as="name")

    night.refresh_from_db()
    assert (night.name, night.announcement) == ("Z.Q. Cup, for Ruth Peña", "Thanks to Z.Q. and Ruth Peña")


def test_a_director_sees_her_name_only_on_working_pages(night, ruth, as_director, as_scorer):
    match = club.card_of(night, "A", "B").match
    sheet = f"/events/{night.slug}/matches/{match.pk}/games/1/"

    assert f"Ruth Ann Peña (hidden as {ruth.public_name})" in text_of(as_director.get(sheet))
    assert "Peña" not in as_scorer.get(sheet).text
    for page in ("wall/", "standings/", "share/", "sheets.pdf", "schedule.csv", "door-list.pdf"):
        response = as_director.get(f"/events/{night.slug}/{page}")

        assert response.status_code == 200
        assert "Ruth" not in words_of(response)


def test_the_desk_names_her_for_its_director_alone(director, as_director, as_scorer):
    event = club.night(director, ["Ruth Oak", "Bo", "Cy", "Di"], ranks="players")
    ruth = change_player(director, Player.objects.get(name="Ruth Oak"), shown_as="initials")
    desk = f"/events/{event.slug}/desk/"

    assert f"Ruth Oak (hidden as {ruth.public_name})" in text_of(as_director.get(desk))
    assert "Ruth" not in as_scorer.get(desk).text


def test_only_her_own_name_in_a_pages_text_is_filled_in(director):
    add_player(director, name="Ruth <b>Oak", shown_as="initials")
    add_player(director, name="R.B. Smith")
    same = '<input value="R.B."><textarea>R.B.</textarea><script>"R.B."</script>R.B. Smith, J.R.B., R.B.C.'

    shown = with_real_names(f"<p>R.B. &amp; Bo</p>{same}".encode()).decode()

    assert shown == f"<p>Ruth &lt;b&gt;Oak (hidden as R.B.) &amp; Bo</p>{same}"


def test_a_scorer_who_saves_at_the_door_leaves_her_name_in_the_note(director, night, ruth, as_scorer):
    entrant = club.entrant(night, "A")
    check_in(director, entrant, note="Ruth owes $5")
    page = as_scorer.get(address := f"/events/{night.slug}/check-in/{entrant.pk}/")
    assert "Ruth" not in page.text

    as_scorer.post(address, {"basis": basis_in(page), "here": "on", "note": f"{ruth.public_name} owes $5"})

    record = ok(caller(director).get(f"events/{night.slug}/check-in/"))["rows"][0]["check_in"]
    assert (record["here"], record["note"]) == (True, "Ruth owes $5")


def test_with_nobody_hidden_an_edition_costs_one_query(night):
    with CaptureQueriesContext(connection) as queries:
        assert [screened(night, text) for text in ("", "A1", "B1")] == ["", "A1", "B1"]

    assert len(queries) == 1


def test_a_list_of_events_reads_the_roster_once_and_hides_her_in_each(director, night, ruth, as_public):
    def listed():
        with CaptureQueriesContext(connection) as queries:
            places = [one["place"] for one in as_public.get("/api/v1/events/").json()["results"]]
        return places, len(queries)

    change_event(director, night, place="Ruth’s porch")
    listed()
    (hers,), few = listed()
    for number in range(3):
        club.event_of(director, "XY", name=f"Night {number}", place="The hall")
    places, many = listed()
    assert "Ruth" not in hers
    assert (sorted(places), many) == (sorted([hers, *["The hall"] * 3]), few)
