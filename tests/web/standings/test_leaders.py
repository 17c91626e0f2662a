import datetime

import pytest
from django.urls import reverse

from league.models import Club
from league.queries.rounds.cards import event_rounds
from league.queries.standings.leaders import leader_board
from tests import club
from tests.seasons import PUBLIC, night_of, write
from tests.web.pages import text_of


def wins(slug, viewer=PUBLIC):
    return {row.name: row.wins for row in leader_board(slug, getattr(viewer, "account", viewer)).table.rows}


def test_a_board_counts_what_was_played_on_its_dates_and_may_be_seen(director):
    night_of(director, 0, "A 7 B 2")
    night_of(director, 4, "A 7 B 2")  # March 31.
    night_of(director, 5, "B 7 A 2")
    night_of(director, 1, "C 7 A 2", published=False)

    assert wins("teams-2026-03") == {"A": 2, "B": 0}
    assert wins("teams-2026-03", director) == {"A": 2, "C": 1, "B": 0}
    assert wins("teams-2026-03-31-to-2026-04-07") == {"A": 1, "B": 1}
    assert wins("2026") == {"A1": 2, "A2": 2, "B1": 1, "B2": 1}
    assert wins("2025") == {}


def test_a_board_lists_its_latest_events_and_counts_them_all(director, as_public, monkeypatch):
    monkeypatch.setattr("league.web.standings.leaders.MAX_EVENTS_LISTED", 2)
    for week, name in enumerate(("Opener", "Middle", "Closer")):
        night_of(director, week, "A 7 B 2", name=name)

    listed = text_of(as_public.get("/leaders/2026/")).rpartition("Events")[2]

    assert [name in listed for name in ("Opener", "Middle", "Closer")] == [False, True, True]
    assert "1 earlier event counts too." in listed
    assert wins("teams-2026")["A"] == 3


def test_each_week_of_a_league_falls_in_its_own_month(director):
    league = club.night(director, "ABCD", stage={"days_between_rounds": 7}, date=datetime.date(2026, 3, 31))
    for round_card in event_rounds(league):
        for card in round_card.tables:
            write(director, card, final=(7, 3))

    assert [sum(wins(f"teams-2026-{month}").values()) for month in ("03", "04")] == [2, 4]


def test_a_club_with_no_season_has_this_month_and_year_one_press_away(director, as_public):
    club.play(director, club.night(director, "AB", date=Club.load().today()), A=7, B=2)

    page = as_public.get(reverse("seasons"))

    assert "1 tied A1 1 1–0 +5" in text_of(page)
    for slug in ("this-month", "this-year"):
        address = reverse("leaders", args=[slug])
        assert address in page.text
        assert "1 tied A1 1 1–0 +5" in text_of(as_public.get(address))


def test_the_share_won_is_shown_only_once_some_have_played_more(director, as_public):
    address = reverse("leaders", args=["2026"])
    night_of(director, 0, "A 7 B 2")
    assert "100%" not in text_of(as_public.get(address))

    night_of(director, 1, "A 7 C 2")

    assert "2–0 100%" in text_of(as_public.get(address))


def test_dates_are_chosen_from_the_months_played_or_typed(director, as_public):
    night_of(director, 0, "A 7 B 2")
    address = reverse("choose-leaders")

    assert "All of 2026 March" in text_of(as_public.get(address))
    chosen = as_public.get(address, {"since": "2026-03-01", "until": "2026-03-09"}, follow=True)
    assert "Leaders, Mar 1, 2026 to Mar 9, 2026" in text_of(chosen)
    backward = as_public.get(address, {"since": "2026-03-09", "until": "2026-03-01"})
    assert "before the first date" in backward.text
    assert 'value="2026-03-09"' in backward.text


@pytest.mark.parametrize("slug", ["2026-13", "0000", "march", "2026-02-30-to-2026-03-01", "teams-"])
def test_a_period_that_cannot_be_read_is_explained(db, as_public, slug):
    for address in (reverse("leaders", args=[slug]), reverse("api-leaders-standings", args=[slug])):
        assert "is not a year, a month or a range" in as_public.get(address).text
