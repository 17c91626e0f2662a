"""A league's changes take effect from a week, by the club's calendar."""

import datetime
from collections import Counter
from itertools import groupby

import pytest
import time_machine
from django.urls import reverse

from league.caller import VISITOR, Caller
from league.errors import NeedsConfirmation, Refused
from league.models import Entrant, Event, Match, Outcome, Round, Seat, SheetVersion
from league.queries.events.next_step import next_step
from league.queries.rounds.cards import event_rounds
from league.queries.standings.event import standings
from league.services.club.roster import add_player
from league.services.events.attendance import take_attendance
from league.services.events.divisions import set_divisions
from league.services.events.events import repeat_event
from league.services.events.late_arrivals import make_ups
from league.services.events.stages import add_stage
from league.services.events.substitutes import substitute
from league.services.events.withdrawals import reinstate, withdraw
from league.services.live import captain_reports
from league.services.live.captains import change_captain
from league.services.rounds.changes import change_round, move_match
from league.services.rounds.draws import publish_draw
from league.services.sheets.saving import confirm_version
from league.services.standings.storing import store_standings
from tests import club
from tests.asking import go_ahead, post_agreeing
from tests.captains import Captain
from tests.league import AT_HOMES, captain, home_league, in_days, seen_by
from tests.playing import fresh
from tests.seasons import season_of, write
from tests.web.pages import text_of

ONE_GAME = {"best_of": 1}


def matches_of(event, name):
    """Return a team's matches, without its byes, by week."""
    entrant = club.entrant(event, name)
    cards = (card for round_ in event_rounds(fresh(event)) for card in round_.tables)
    return {card.match.round.number: card for card in cards if entrant.pk in card.entrants}


def outcomes(event, name):
    return [card.match.outcome for card in matches_of(event, name).values()]


def opponent(card, name):
    return next(side.name for side in card.sides if side.name != name)


def week(event, number):
    return Round.objects.published().get(stage__event=event, number=number)


def days_later(days):
    return time_machine.travel(datetime.timedelta(days=days))


OPEN, FORFEIT = Outcome.NOT_PLAYED, Outcome.FORFEIT


def test_a_report_outlasts_a_withdrawal_and_can_still_be_agreed(director):
    event = home_league(director, starts_in=-10)
    other = opponent(matches_of(event, "A")[3], "A")
    Captain(event, "A", other).report("7-1, 7-2")

    go_ahead(withdraw, director, club.entrant(event, "A"))

    assert outcomes(event, "A") == [OPEN, OPEN, OPEN]
    Captain(event, other, "A").agree()
    assert club.table(event)["A"].wins == 1


@pytest.mark.parametrize(
    ("from_week", "expected"),
    [(None, [OPEN, FORFEIT, FORFEIT]), (1, [FORFEIT] * 3), (3, [OPEN, OPEN, FORFEIT])],
)
def test_a_withdrawal_starts_from_a_week(director, from_week, expected):
    event = home_league(director, starts_in=-3)
    leaver = club.entrant(event, "A")

    go_ahead(withdraw, director, leaver, from_round=from_week and week(event, from_week))
    assert outcomes(event, "A") == expected

    go_ahead(reinstate, director, leaver)
    assert outcomes(event, "A") == [OPEN] * 3
    assert not Seat.objects.filter(kept=True).exists()


def test_a_moved_match_goes_by_its_own_day(director):
    event = home_league(director, starts_in=-3)
    move_match(director, matches_of(event, "A")[1].match, date=in_days(2))
    move_match(director, matches_of(event, "A")[3].match, date=in_days(-1))
    go_ahead(withdraw, director, club.entrant(event, "A"))
    assert outcomes(event, "A") == [FORFEIT, FORFEIT, OPEN]


def test_a_second_leaver_keeps_a_past_win_by_forfeit(director):
    event = home_league(director, starts_in=1)
    first = opponent(matches_of(event, "A")[1], "A")
    go_ahead(withdraw, director, club.entrant(event, "A"))
    with days_later(3):
        go_ahead(withdraw, director, club.entrant(event, first))
        assert club.table(event)[first].wins == 1


def test_a_forfeit_counts_on_its_day_in_the_table_and_the_season(director, as_public):
    event = home_league(director, starts_in=1)
    season = season_of(director, [event])
    go_ahead(withdraw, director, club.entrant(event, "A"))
    store_standings(fresh(event), builder="test")

    def played():
        addresses = (
            f"/api/v1/events/{event.slug}/standings/",
            reverse("api-season-standings", args=[season.slug]),
        )
        return [sum(row["wins"] for row in as_public.get(one).json()["rows"]) for one in addresses]

    assert played() == [0, 0]
    for days, forfeits in ((2, 1), (9, 2), (30, 3)):
        with days_later(days):
            assert played() == [forfeits, forfeits]


@pytest.mark.parametrize(("from_week", "expected"), [(None, [2, 3]), (1, [1, 2, 3]), (3, [3])])
def test_a_new_player_starts_from_a_week(director, from_week, expected):
    event, newcomer = home_league(director, starts_in=-3), add_player(director, name="Cy Ash")
    start = from_week and week(event, from_week)
    substitute(director, club.entrant(event, "A"), newcomer, for_good=True, from_round=start)
    assert sorted(newcomer.seats.values_list("side__match__round__number", flat=True)) == expected


def test_a_late_team_takes_every_bye_to_come_hosts_its_share_and_can_make_up(director, as_director):
    event = home_league(director, "ABCDEFG", starts_in=-3, stage={**ONE_GAME, "round_count": 7})
    write(director, event_rounds(event)[4].tables[0], final=(7, 2))

    go_ahead(take_attendance, director, event, names="H: H1, H2")

    late, cards = club.entrant(event, "H"), matches_of(event, "H")
    assert list(cards) == [2, 3, 4, 5, 6, 7]
    assert sum(card.sides[card.match.host].name == "H" for card in cards.values()) == 3
    [owed] = make_ups(late)
    assert f"against {owed.opponent}" in text_of(
        as_director.get(reverse("entrant", args=[event.slug, late.pk]))
    )
    sent = {"opponent": owed.opponent.pk, "date": in_days(2)}
    as_director.post(reverse("make-up", args=[event.slug, late.pk]), sent)
    assert matches_of(event, "H")[1].match.day == in_days(2)
    assert make_ups(late) == []


def test_a_late_team_that_brings_in_averages_is_asked_about_with_that_reason(director):
    event = home_league(director, starts_in=-10, stage=ONE_GAME)
    first, second, _ = (round_.tables for round_ in event_rounds(event))
    for card, lost_with in ((first[0], 6), (first[1], 6), (second[0], 5)):
        write(director, card, final=(7, lost_with))

    with pytest.raises(NeedsConfirmation) as asked:
        take_attendance(director, event, names="E: E1, E2")

    assert any("is now ranked by averages" in effect for effect in asked.value.effects)


def test_a_late_team_redraws_no_week_that_has_passed(director):
    event = home_league(director, starts_in=-3)
    go_ahead(take_attendance, director, event, names="E: E1, E2")
    assert event.stages.get().draws.first().first_round == 2


def test_two_matches_at_one_hour_are_asked_about(director):
    event = home_league(director, time=datetime.time(19))
    first = matches_of(event, "A")[1]
    with pytest.raises(NeedsConfirmation, match="two matches at once"):
        move_match(director, first.match, date=in_days(8))
    with pytest.raises(NeedsConfirmation, match="two matches at once"):
        change_round(director, week(event, 1), date=in_days(8))
    with pytest.raises(NeedsConfirmation, match="two matches at once"):
        Captain(event, "A", opponent(first, "A")).propose(8)
    assert move_match(director, first.match, date=in_days(8), time=datetime.time(14)).day == in_days(8)


def test_a_captain_is_asked_on_their_own_page_and_can_go_ahead(director, client):
    event = home_league(director)
    match = matches_of(event, "A")[1].match
    address = reverse("captain-propose", args=[captain(event, "A").token, match.pk])
    asked = client.post(address, {"date": in_days(8)})
    assert "A would play both week 1 and week 2" in text_of(asked)
    client.post(address, {"date": in_days(8), "confirmed": asked.context["question"].consent})
    assert Match.objects.get(pk=match.pk).proposal.date == in_days(8)


def test_a_date_that_has_passed_cannot_be_accepted(director):
    event = home_league(director)
    Captain(event, "A", "B").propose(2)
    with days_later(4), pytest.raises(Refused, match="has passed"):
        Captain(event, "B", "A").answer(accept=True)


@pytest.mark.parametrize("venue", ["", "The Legion"])
def test_a_captain_proposes_a_place(director, venue):
    event = home_league(director)
    card = club.card_of(event, "A", "B")
    host, guest = (card.sides[index].name for index in (card.match.host, 1 - card.match.host))
    place = {"venue": venue} if venue else {"hosts": True}
    by = Caller(VISITOR, seen_by(event, guest, host).date_basis)
    captain_reports.propose_date(by, captain(event, guest), card.match.pk, date=card.match.day, **place)

    answering = Captain(event, host, guest)
    assert answering.seen.proposed_place == f"at {venue or f'the home of {guest}'}"
    answering.answer(accept=True)
    answering.answer(accept=True)

    assert answering.look().place == (f"At {venue}" if venue else f"Hosted by {guest}")


def test_teams_with_one_home_host_on_different_nights(director):
    event = home_league(director, "ABCDEFGH", stage={"cycles": 2, "round_count": 10})
    for name, home in (("A", "12 Oak St., 254-555-0101"), ("B", "12 oak st (254) 555-0199")):
        go_ahead(change_captain, director, captain(event, name), home=home)

    hosted = {
        name: [card.sides[card.match.host].name == name for card in matches_of(event, name).values()]
        for name in "ABCDEFGH"
    }
    assert not any(a and b for a, b in zip(hosted["A"], hosted["B"], strict=True))
    assert {sum(own) for own in hosted.values()} == {5}
    assert max(len(list(run)) for own in hosted.values() for at_home, run in groupby(own) if at_home) < 4


def test_the_director_agrees_to_an_overdue_report_in_one_press(director, as_director):
    event = home_league(director, "AB", starts_in=-3)
    Captain(event, "A", "B").report("7-1, 2-7, 7-3")
    step = next_step(fresh(event))
    assert step.label.startswith("Look at the score sent in")

    page = as_director.get(step.url)
    assert "Agree to this score" in text_of(page)
    [(_, line)] = page.context["whole"]
    as_director.post(step.url, {"scores": line, "send": line})

    assert club.table(event)["A"].wins == 1


def test_a_withdrawn_teams_link_can_be_revoked(director, as_director, as_public):
    event = home_league(director)
    link = captain(event, "A")
    go_ahead(withdraw, director, link.entrant)
    address = reverse("captains-change", args=[event.slug, link.entrant_id])
    assert address in as_director.get(reverse("captains", args=[event.slug])).text
    as_director.post(address, {"revoke": "yes"})
    assert as_public.get(link.get_absolute_url()).status_code == 404


def in_divisions(director):
    event = club.event_of(director, "ABCDEF", stage=AT_HOMES, kind="league", date=in_days(1))
    stage = event.stages.get()
    add_stage(director, event, format="single_elimination", source=stage, to_place=4)
    members = {
        club.entrant(event, name).pk: pool for name, pool in zip("ABCDE", (1, 1, 1, 2, 2), strict=True)
    }
    set_divisions(director, stage, names=["East", "West"], members=members)
    club.draw(director, stage)
    return event, stage


def tables(event):
    built = standings(Event.objects.get(pk=event.pk))
    return {one.title: "".join(sorted(row.plain_name for row in one.rows)) for one in built.tables}


def test_each_division_has_its_teams_and_its_table(director):
    event, stage = in_divisions(director)
    assert tables(event) == {"East": "ABC", "West": "DEF"}
    assert stage.followers.get().to_place == 2

    go_ahead(take_attendance, director, event, names="G: G1, G2", pool=2)
    set_divisions(director, stage, names=["Town", "West"])
    assert tables(event) == {"Town": "ABC", "West": "DEFG"}

    for wrong, why in (
        ({"names": ["Town", "town"]}, "Two divisions"),
        ({"names": ["A", "B", "C"]}, "take back its draw"),
        ({"names": ["Town", "West"], "members": {club.entrant(event, "A").pk: 2}}, "A is drawn"),
    ):
        with pytest.raises(Refused, match=why):
            set_divisions(director, stage, **wrong)


def test_next_season_starts_from_this_one(director, as_director):
    event, _ = in_divisions(director)
    as_director.get(reverse("captains", args=[event.slug]))
    old = change_captain(director, captain(event, "A"), home="12 Oak St.")
    go_ahead(withdraw, director, club.entrant(event, "C"))

    season = repeat_event(director, fresh(event), name="Fall")

    assert season.date == in_days(22)
    assert (captain(season, "A").home, captain(season, "A").token == old.token) == ("12 Oak St.", False)
    assert Counter(Entrant.objects.filter(event=season).values_list("pool", flat=True)) == {1: 2, 2: 3}
    club.draw(director, season.stages.first())
    assert tables(season) == {"East": "AB", "West": "DEF"}


def test_the_api_takes_the_same_weeks(director, as_director):
    event = home_league(director, starts_in=-3)
    address = reverse("api-entrant-withdraw", args=[event.slug, club.entrant(event, "A").pk])
    sent = {"from_round": week(event, 3).pk}
    assert as_director.post(address, sent, content_type="application/json").status_code == 409
    as_director.post(address, {**sent, "confirmed": True}, content_type="application/json")
    assert outcomes(event, "A") == [OPEN, OPEN, FORFEIT]


def test_in_one_day_a_leavers_report_waits_and_the_rest_is_forfeited(director):
    event = club.night(director, "AB", stage={"best_of": 3}, agreement="second_typist")
    club.play(director, event, A=7, B=2)
    go_ahead(withdraw, director, club.entrant(event, "A"))
    assert outcomes(event, "A") == [OPEN]

    confirm_version(director, SheetVersion.objects.get())

    assert outcomes(event, "A") == [FORFEIT]


@pytest.mark.parametrize(
    ("from_week", "expected"),
    [(None, [FORFEIT, OPEN, OPEN]), (1, [OPEN] * 3), (3, [FORFEIT, FORFEIT, OPEN])],
)
def test_a_team_comes_back_from_a_week(director, as_director, from_week, expected):
    event = home_league(director, starts_in=1)
    leaver = go_ahead(withdraw, director, club.entrant(event, "A"))
    with days_later(4):
        when = {"from_round": week(event, from_week).pk} if from_week else {}
        post_agreeing(as_director, reverse("reinstate-entrant", args=[event.slug, leaver.pk]), when)
        assert outcomes(event, "A") == expected
        assert not club.entrant(event, "A").withdrawn
        assert club.table(event)["A"].played == (from_week != 1)


def publish_redraw(director, event):
    go_ahead(publish_draw, director, event.stages.get().draws.first())


@pytest.mark.parametrize("stage", [{}, {"round_count": 5}])
def test_a_redraw_keeps_a_team_until_the_week_that_it_leaves(director, stage):
    event = home_league(director, "ABCDEFGH", starts_in=-3, stage={**ONE_GAME, **stage})
    go_ahead(withdraw, director, club.entrant(event, "A"), from_round=week(event, 5))

    go_ahead(take_attendance, director, event, names="I: I1, I2\nJ: J1, J2")
    publish_redraw(director, event)

    assert {number: one.match.outcome for number, one in matches_of(event, "A").items()} == dict.fromkeys(
        (1, 2, 3, 4), OPEN
    )
    assert min(matches_of(event, "I")) == 2
    stayer = opponent(matches_of(event, "A")[4], "A")
    go_ahead(withdraw, director, club.entrant(event, stayer))
    assert matches_of(event, "A")[4].match.outcome == FORFEIT


def test_a_newcomer_to_an_even_league_plays_before_a_match_that_was_played_early(director):
    event = home_league(director, "ABCDEFGH", starts_in=-3, stage=ONE_GAME)
    early = event_rounds(event)[4].tables[0]
    write(director, early, final=(7, 2))

    go_ahead(take_attendance, director, event, names="I: I1, I2")
    publish_redraw(director, event)

    rounds = event_rounds(fresh(event))
    assert list(matches_of(event, "I"))[:4] == [2, 3, 4, 5]
    assert len({one.byes[0].title for one in rounds[1:5]}) == 4
    assert Match.objects.published().get(pk=early.match.pk).results
    met = Counter(frozenset(card.entrants) for one in rounds for card in one.tables)
    assert (len(met), set(met.values())) == (36, {1})
