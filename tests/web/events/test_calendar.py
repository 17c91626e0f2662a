import datetime
from unittest import mock
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.urls import reverse

from league.models import SheetVersion
from league.queries.events import calendar as entries
from league.queries.rounds.cards import event_rounds
from league.queries.shelves import unload_shelves
from league.queries.standings.seasons import season_table
from league.services.club.roster import change_team
from league.services.club.settings import change_club
from league.services.events.events import change_event
from league.services.events.withdrawals import withdraw
from league.services.rounds.changes import change_round, move_match
from tests import club
from tests.asking import go_ahead
from tests.seasons import PUBLIC, season_of, team, write
from tests.web.pages import text_of

TEXAS = ZoneInfo("America/Chicago")
SEVEN = datetime.time(19)
WEEKLY = {"stage": {"days_between_rounds": 7}, "time": SEVEN, "name": "League"}


@pytest.fixture
def feed(as_public):
    def read(ours=None):
        response = as_public.get(reverse("team-calendar", args=[ours.pk]) if ours else reverse("calendar"))
        assert response["Content-Type"] == "text/calendar; charset=utf-8"
        return icalendar.Calendar.from_ical(response.content)

    return read


def days(calendar):
    """Return each entry's day of the month in Texas, by its id."""
    return {str(entry["uid"]): entry.start.astimezone(TEXAS).day for entry in calendar.events}


def test_a_weekly_seven_pm_in_chicago_stays_seven_pm_when_the_clocks_change(director, feed, settings):
    assert settings.TIME_ZONE == "UTC"
    club.night(director, "ABCD", **WEEKLY)

    for calendar in (feed(), feed(team("A"))):
        written = calendar.to_ical().decode()
        # 7 pm in Texas, before and after the clocks change.
        for moment in ("0304T01", "0311T00", "0318T00"):
            assert f"DTSTART:2026{moment}0000Z\r\n" in written
        assert "VTIMEZONE" not in written


def test_a_result_at_ten_pm_stays_on_that_date(director, as_public):
    league = club.night(director, "ABCD", **WEEKLY)
    late = datetime.datetime(2026, 3, 3, 22, tzinfo=ZoneInfo("America/Chicago")).astimezone(datetime.UTC)
    card = event_rounds(league)[0].tables[0]
    with mock.patch("django.utils.timezone.now", return_value=late):
        write(director, card, final=(7, 2))
    SheetVersion.objects.update(made_at=late)

    (night,) = season_table(season_of(director, [league]), PUBLIC).days

    assert (late.day, night.date.day) == (4, 3)
    assert "Mar 3, 2026" in text_of(as_public.get(reverse("player", args=[card.seats[0].player])))


def test_an_entry_keeps_its_id_through_a_draw_a_redraw_a_new_name_and_a_new_date(director, feed):
    league = club.event_of(director, "ABCD", **WEEKLY)
    (undrawn,) = feed().events
    club.draw(director, league.stages.get())
    drawn = days(feed())
    assert drawn[undrawn["uid"]] == 3

    club.draw(director, league.stages.get(), seed=2, first_round=1)
    change_event(director, league, name="Renamed")
    change_round(director, event_rounds(league)[1].round, date=datetime.date(2026, 3, 12))

    calendar = feed()
    assert days(calendar) == dict(zip(drawn, (3, 12, 17), strict=True))
    assert calendar.events[1]["summary"] == "Renamed: week 2"
    assert calendar.events[0]["sequence"] > undrawn["sequence"]


def test_a_moved_match_moves_for_its_teams_and_is_added_for_the_club(director, feed):
    league = club.night(director, "ABCD", **WEEKLY)
    card, other = event_rounds(league)[1].tables
    ours, theirs = team(card.sides[0].name), team(other.sides[0].name)
    before = days(feed(ours))

    move_match(director, card.match, date=datetime.date(2026, 3, 14), time=datetime.time(10, 30))

    assert days(feed(ours)) == dict(zip(before, (3, 14, 17), strict=True))
    assert list(days(feed(theirs)).values()) == [3, 10, 17]
    assert list(days(feed()).values()) == [3, 10, 14, 17]
    moved = feed().events[2]
    assert (moved["summary"], moved.start.astimezone(TEXAS).time()) == (
        f"{card.title} (League)",
        datetime.time(10, 30),
    )


def test_a_team_has_no_entry_for_its_bye_week_or_after_it_has_left(director, feed):
    league = club.night(director, "ABC", **WEEKLY)
    club.play(director, league, A=7, B=2)
    assert len(feed(team("A")).events) == 2

    go_ahead(withdraw, director, club.entrant(league, "A"), from_round=event_rounds(league)[0].round)

    (kept,) = feed(team("A")).events
    assert kept["summary"] == f"{club.card_of(league, 'A', 'B').title} (League)"


def test_a_club_night_is_one_entry_and_without_a_time_takes_the_day(night, feed):
    (whole,), (ours,) = feed().events, feed(team("A")).events

    assert (whole["summary"], whole.start) == ("Test night", datetime.date(2026, 3, 3))
    assert ours["description"].count(" vs. ") == 3
    assert whole["url"] == f"http://testserver/events/{night.slug}/"


def test_names_stay_text(director, feed):
    name, place = "Night; one, END:VEVENT \\ Peña", "=Hall, room \x072; <i>" + "é" * 80
    club.night(director, "AB", name=name, place=place)
    ours = change_team(director, team("A"), name="=1+1")
    change_team(director, team("B"), name="<b>Trumps</b>")
    change_club(director, name="Us, and; them")

    calendar = feed(ours)

    (entry,) = calendar.events
    assert entry["summary"] in (f"=1+1 vs. <b>Trumps</b> ({name})", f"<b>Trumps</b> vs. =1+1 ({name})")
    assert entry["location"] == place.replace("\x07", "")
    assert calendar["name"] == "=1+1 at Us, and; them"


@pytest.mark.parametrize("date", [datetime.date.min, datetime.date.max])
def test_a_mistyped_year_does_not_spoil_the_feed(director, as_public, date):
    club.event_of(director, "AB", date=date, time=datetime.time(23))

    assert f":{date.year:04}{date:%m%d}T230000" in as_public.get(reverse("calendar")).text


def test_a_feed_that_has_not_changed_is_not_sent_again(director, night, as_public):
    seen = {"If-None-Match": as_public.get(reverse("calendar"))["ETag"]}
    assert as_public.get(reverse("calendar"), headers=seen).status_code == 304

    change_event(director, night, place="The barn")

    assert "LOCATION:The barn" in as_public.get(reverse("calendar"), headers=seen).text


def test_a_feed_is_built_once_and_drops_a_hidden_event(director, night, feed, django_assert_num_queries):
    assert feed().events
    with django_assert_num_queries(2):
        assert feed().events

    change_event(director, night, published=False)

    assert not feed().events


def test_a_moved_match_keeps_its_id_through_a_redraw(director, feed):
    league = club.night(director, "ABCD", **WEEKLY)
    move_match(director, event_rounds(league)[1].tables[0].match, date=datetime.date(2026, 3, 14))
    before = days(feed())
    club.draw(director, league.stages.get(), first_round=1)
    assert days(feed()) == before


@pytest.mark.parametrize("on_laptop", [True, False])
def test_a_laptop_offers_only_the_download(director, as_public, settings, on_laptop):
    settings.ON_LAPTOP = on_laptop
    page = as_public.get(reverse("seasons")).text
    assert "Download the dates" in page
    assert ("webcal:" in page) != on_laptop


def test_a_teams_feed_reads_only_the_events_that_changed_and_is_never_stale(director, feed):
    club.night(director, "AB", name="First")
    second = club.night(director, "AC", name="Second")
    feed(team("A"))
    unload_shelves()
    change_team(director, team("C"), name="Seas")

    with mock.patch.object(entries, "_entries_of", wraps=entries._entries_of) as read:
        written = feed(team("A")).to_ical()

    read.assert_called_once_with([second], team("A"))
    assert b"First" in written
    assert b"Seas" in written
    change_event(director, second, published=False)
    assert b"Seas" not in feed(team("A")).to_ical()
