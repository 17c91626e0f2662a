"""The events, pools and rounds that a file's games are seated in."""

import datetime
from collections import Counter

import pytest

from league.limits import MAX_STAGES
from league.models import Event, Round, Seat, StageEntry
from league.queries.rounds.cards import event_rounds
from tests import club
from tests.imports.steps import answer, confirm, fates, faults, imported, preview, records, said

HEAD = "Date,Home,Away,Score"
MIXER = f"""{HEAD}
2025-06-03,Al Oak / Bea Elm,Cal Ash / Dot Fir,7-2
2025-06-03,Al Oak & Cal Ash,Bea Elm & Dot Fir,7-4
2025-06-03,Dot Fir / Al Oak,Bea Elm / Cal Ash,7-6"""
WEEKS = f"Week,{HEAD}\n1,2025-06-03,Owls,Larks,7-2\n2,2025-06-10,Larks,Owls,7-4\n3,2025-06-17,Owls,Larks,7-5"


def at_two_tables():
    seats = Seat.objects.exclude(player=None).values_list("player", "side__match__round", "side__match__turn")
    return [seat for seat, count in Counter(seats).items() if count > 1]


def days():
    return [round_.day.day for round_ in Round.objects.published()]


def test_changing_partners_written_as_teams_rank_people(director):
    imported(director, "scores", MIXER)

    won = {name: record[:2] for name, record in records(Event.objects.get()).items()}
    assert won == {"Al Oak": (3, 0), "Bea Elm": (1, 2), "Cal Ash": (1, 2), "Dot Fir": (1, 2)}
    assert (Round.objects.count(), at_two_tables()) == (3, [])


@pytest.mark.parametrize("rounds", ["", "1"])
def test_nobody_sits_at_two_tables_even_in_several_teams(director, rounds):
    rows = MIXER.replace("\n", f"\n{rounds},")

    imported(director, "scores", f"Round,{rows}", ranks="teams")

    assert (len(records(Event.objects.get())), at_two_tables()) == (6, [])


def test_a_substitute_who_is_at_another_table_is_a_fault(director, night):
    rows = "team_a,score_a,team_b,score_b,north,south\nA,7,B,2,A1,C1"

    assert "C1 is at table" in faults(preview(director, "scores", rows, event=night))[2]


class TestLeagues:
    @pytest.mark.parametrize("weeks", [WEEKS, WEEKS.replace("Week", "Note")])
    def test_rounds_keep_their_dates_in_a_chosen_event(self, director, weeks):
        event = club.event_of(director, ["Owls", "Larks"])

        imported(director, "scores", weeks, event=event)

        assert days() == [3, 10, 17]
        assert set(fates(preview(director, "scores", weeks, event=event))) == {"unchanged"}

    def test_a_later_week_alone_is_a_new_round_even_with_an_old_score(self, director):
        event = club.event_of(director, ["Owls", "Larks"])
        for day in ("03", "10"):
            imported(director, "scores", f"{HEAD}\n2025-06-{day},Owls,Larks,7-2", event=event)

        assert days() == [3, 10]

    @pytest.mark.parametrize(("one_league", "events"), [(True, 1), (False, 3)])
    def test_with_no_event_the_director_is_asked_once(self, director, one_league, events):
        upload = preview(director, "scores", WEEKS)
        assert upload.question == "one_league"
        confirm(answer(upload, one_league=one_league))

        longer = imported(director, "scores", f"{WEEKS}\n4,2025-06-24,Owls,Larks,7-0")

        assert (Event.objects.first().kind == "league") == one_league
        assert (longer.question, fates(longer)) == ("", [*["unchanged"] * 3, "new"])
        assert (Event.objects.count(), sorted(days())) == (events + (not one_league), [3, 10, 17, 24])

    def test_a_date_that_differs_from_the_draw_is_said_and_moves_nothing(self, director, night):
        upload = imported(director, "scores", f"{HEAD}\n2026-03-05,A,B,7-2\nsoon,C,D,7-2", event=night)

        assert "has this match on 2026-03-03" in said(upload)
        assert "“soon” is not understood" in said(upload)
        assert club.card_of(night, "A", "B").match.day == datetime.date(2026, 3, 3)


@pytest.mark.parametrize(("one", "other"), [("A", "B"), ("Div. 1", "Division 2"), ("East", "West")])
def test_divisions_are_pools(director, one, other):
    rows = f"{one},2025-06-03,Owls,Larks,7-2\n{other},2025-06-03,Wrens,Jays,7-0\n{one},,Owls,Crows,7-1"

    imported(director, "scores", f"Division,{HEAD}\n{rows}")

    pools = dict(StageEntry.objects.values_list("entrant__team__name", "pool"))
    assert pools == {"Owls": 1, "Larks": 1, "Crows": 1, "Wrens": 2, "Jays": 2}


def test_divisions_that_play_each_other_share_one_table_and_the_preview_says_so(director):
    rows = "East,2025-06-03,Owls,Larks,7-2,7ish\nWest,2025-06-03,Wrens,Owls,7-0,"

    upload = imported(director, "scores", f"Division,{HEAD},Start time\n{rows}")

    assert "Owls is not in just one pool" in said(upload)
    assert "start time “7ish”" in said(upload)
    assert set(StageEntry.objects.values_list("pool", flat=True)) == {None}


def test_named_rounds_follow_the_numbered_ones_in_playing_order(director):
    games = ["Final,Owls,Jays", "Semi-final,Owls,Larks", "Semifinal 2,Jays,Wrens", "1st,Owls,Jays"]
    content = "Round,Home,Away,Score,Date\n" + "\n".join(
        f"{game},7-{at},2025-06-03" for at, game in enumerate(games)
    )

    imported(director, "scores", content)

    rounds = event_rounds(Event.objects.get())
    assert [[card.match.results[0][0][1] for card in one.tables] for one in rounds] == [[3], [1, 2], [0]]
    assert set(fates(preview(director, "scores", content))) == {"unchanged"}


def test_an_event_has_as_many_stages_as_the_site_allows(director):
    rows = "".join(f"\nPart {number},2025-06-03,Owls,Larks,7-2" for number in range(MAX_STAGES + 1))

    assert list(faults(preview(director, "scores", f"Stage,{HEAD}{rows}"))) == [MAX_STAGES + 2]
