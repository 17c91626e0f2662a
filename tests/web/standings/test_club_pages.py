"""The public's pages about many events are drawn once, and again after any change that they show."""

import datetime

import pytest
import time_machine
from django.contrib.messages import constants
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest
from django.test import Client
from django.utils import timezone

from league.models import OutsideEvent, Rating, Season
from league.models.seasons import RatingsBuild
from league.queries.edition_cache import clear_cache
from league.ranking.seasons import Method
from league.services.club.roster import change_player
from league.services.club.settings import change_club
from league.services.events.events import change_event
from league.services.standings.outside import add_outside_event, change_outside_event
from league.services.standings.seasons import change_season
from tests import seasons
from tests.asking import go_ahead


@pytest.fixture
def season(director):
    """One night, and Far Away, who has been placed only elsewhere."""
    played = seasons.night_of(director, 0, "A 7 B 2", name="Opener")
    season = seasons.season_of(director, [played], ranks="players", method=Method.PLACES, place_points=[5, 3])
    go_ahead(add_outside_event, director, season, names="1. Far Away", name="State", date=played.date)
    return season


def pages(client):
    player, team = seasons.player("A1").pk, seasons.team("A").pk
    addresses = (
        *(f"/players/{player}/", f"/teams/{team}/", "/champions/", "/records/", "/bidding/", "/seasons/"),
        *("/seasons/spring/", "/seasons/spring/embed/", "/leaders/2026/", "/leaders/this-month/"),
    )
    return {address: client.get(address).text for address in addresses}


def rate_a_player():
    Rating.objects.update_or_create(player=seasons.player("A1"), defaults={"mu": 40, "sigma": 1, "games": 99})
    RatingsBuild.objects.update(built_at=timezone.now())


CHANGES = {
    "a result": lambda by: seasons.night_of(by, 1, "A 1 B 7"),
    "a hidden name": lambda by: go_ahead(change_player, by, seasons.player("A2"), shown_as="anonymous"),
    "a name from elsewhere": lambda by: go_ahead(
        change_player, by, seasons.player("Far Away"), name="Near By"
    ),
    "an event elsewhere": lambda by: go_ahead(change_outside_event, by, OutsideEvent.objects.get(), weight=2),
    "a season's terms": lambda by: change_season(by, Season.objects.get(), place_points=[9, 1]),
    "a season's events": lambda by: change_season(by, Season.objects.get(), events=[]),
    "a withdrawn season": lambda by: change_season(by, Season.objects.get(), published=False),
    "a withdrawn event": lambda by: change_event(by, Season.objects.get().events.get(), published=False),
    "the club's name": lambda by: change_club(by, name="Another club"),
    "the ratings": lambda by: rate_a_player(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_at_once(season, director, as_public, change):
    before = pages(as_public)
    CHANGES[change](director)
    after = pages(as_public)
    clear_cache()
    assert before != after == pages(as_public)


def test_this_month_moves_on_with_the_date(season, as_public):
    later = timezone.now() + datetime.timedelta(days=40)
    before = as_public.get("/leaders/this-month/").text
    with time_machine.travel(later):
        assert as_public.get("/leaders/this-month/").text != before


def test_the_next_visitor_gets_the_same_page_without_its_being_drawn(season, as_public):
    first, second = (client.get("/seasons/spring/") for client in (as_public, Client()))
    assert (bool(first.templates), bool(second.templates), second.text) == (True, False, first.text)


def test_the_public_and_a_director_never_get_each_others_page(season, director, as_public, as_director):
    private = seasons.night_of(director, 1, "A 7 B 0", name="Closed doors", published=False)
    change_season(director, season, events=[*season.events.all(), private])
    shown = [client.get("/seasons/spring/").text for client in (as_director, as_public, as_director)]
    assert ["Closed doors" in page for page in shown] == [True, False, True]


def test_a_message_is_shown_to_its_visitor_alone(season, as_public):
    as_public.cookies["messages"] = CookieStorage(HttpRequest())._encode([Message(constants.INFO, "Psst")])
    assert ["Psst" in client.get("/champions/").text for client in (as_public, Client())] == [True, False]
