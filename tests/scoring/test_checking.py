from dataclasses import replace
from random import Random

import pytest

from scoring import MAX_HANDS, Ending, Rules, Sheet, check_sheet
from scoring.scores import hand_scores, is_over, last_hands
from tests.scoring.playing import BASIC, DRAW, OPEN, POINTS, STRAIGHT, check, errors, only, played_game

HAND = "bidder bid result"
NS, EW = "N 30 made", "E 30 made"
BY_TWO = Rules(win_by_two=True)
HOUSE_RULES = [
    STRAIGHT,
    BASIC,
    POINTS,
    OPEN,
    replace(OPEN, forced_bid=True, nello_forced_only=True, win_by_two=True, plunge_leader="bidder"),
    replace(OPEN, scoring="points", target=250, bid_alone_at_42=True, splash_marks=3, highest_bid=84),
]


def codes(report):
    return [finding.code for finding in report.findings]


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_no_legally_played_game_draws_a_finding(rules):
    random = Random(42)
    for _ in range(8):
        game, final = played_game(random, rules)
        for rows in (game, only(game, "bidder bid trump took"), only(game, "shaker bids trump result took")):
            report = check_sheet(Sheet(rows, final), rules)
            assert (report.findings, report.suspects, report.score, report.finished) == ((), (), final, True)
        assert check_sheet(Sheet(final=final), rules).ok


def test_true_marks_are_kept():
    report = check(HAND, *[NS] * 6, *[EW] * 5, "S 126 made")

    assert (report.score, report.winner, report.findings) == ((9, 5), 0, ())
    assert (report.lines[-1].scored, report.lines[-2].running) == ((3, 0), (6, 5))


def test_a_hand_after_the_win_is_one_error_and_is_not_counted():
    report = check(HAND, *[NS] * 7, EW, EW)

    assert (errors(report), report.score, report.winner) == ([(8, "after_the_end")], (7, 0), 0)


def test_win_by_two_plays_on():
    level = [NS, EW] * 6

    assert not check(HAND, *level, NS, rules=BY_TWO).finished
    assert check(HAND, *level, NS, EW, EW, EW, rules=BY_TWO).winner == 1


@pytest.mark.parametrize(("rule", "winner"), [("bidders", 1), ("higher", 0)])
def test_both_sides_reach_the_target(rule, winner):
    rules = replace(POINTS, target=70, both_reach_target=rule)

    report = check("bidder bid took", "E 40 13", "E 30 42", "E 30 30", rules=rules)

    assert (report.score, report.winner) == ((81, 72), winner)


@pytest.mark.parametrize(
    ("ending", "found", "winner"),
    [
        (Ending.PLAYED, ["stops_short"], None),
        (Ending.IN_PROGRESS, [], None),
        (Ending.TIME_CALLED, [], 1),
        (Ending.FORFEIT, [], None),
    ],
)
def test_stopping_short_needs_a_reason(ending, found, winner):
    report = check(HAND, NS, EW, EW, ending=ending)

    assert (report.ok, codes(report), report.winner, report.finished) == (True, found, winner, False)


def test_time_called_when_level_has_no_winner():
    assert check_sheet(Sheet(final=(5, 5), ending=Ending.TIME_CALLED)).winner is None


@pytest.mark.parametrize("ending", [Ending.FORFEIT, Ending.RULING])
def test_an_awarded_score_stands_whatever_the_hands_came_to(ending):
    report = check(HAND, EW, EW, final=(7, 0), ending=ending)

    assert (report.findings, report.score, report.winner) == ((), (7, 0), 0)


def test_a_hand_limit_counts_scoring_hands():
    hands = (NS, ". pass", NS, EW)
    report = check(HAND, *hands, hand_limit=3)

    assert (report.findings, report.finished, report.winner) == ((), True, 0)
    assert errors(check(HAND, *hands, EW, hand_limit=3)) == [(5, "after_the_end")]
    assert check_sheet(Sheet(final=(1, 2), hand_limit=3), BASIC).findings == ()
    assert codes(check_sheet(Sheet(final=(2, 2), hand_limit=3), BASIC)) == ["final_out_of_reach"]


def test_level_at_the_hand_limit_may_stop_or_play_one_more():
    level = check(HAND, NS, EW, hand_limit=2)
    played_on = check(HAND, NS, EW, EW, hand_limit=2)

    assert (level.findings, level.finished, level.winner) == ((), True, None)
    assert (played_on.findings, played_on.finished, played_on.winner) == ((), True, 1)
    assert check_sheet(Sheet(final=(1, 2), hand_limit=2), BASIC).ok


@pytest.mark.parametrize(
    ("rules", "possible", "impossible"),
    [
        (STRAIGHT, [(7, 0), (6, 11), (9, 5)], [(7, 7), (12, 0), (8, 7)]),
        (BASIC, [(7, 6)], [(8, 0)]),
        (BY_TWO, [(9, 7), (20, 14)], [(20, 13), (12, 0)]),
        (POINTS, [(252, 0), (333, 249), (279, 261)], [(334, 0), (20, 10), (262, 262)]),
        (DRAW, [(42, 41), (0, 0, 60, 3)], [(42, 42), (0, 210)]),
    ],
)
def test_a_final_score_alone_must_be_reachable(rules, possible, impossible):
    for final in possible:
        report = check_sheet(Sheet(final=final), rules)
        assert (report.findings, report.score, report.winner) == ((), final, final.index(max(final)))
    for final in impossible:
        assert errors(check_sheet(Sheet(final=final), rules)) == [(None, "final_out_of_reach")]


def test_reachable_points_finals_match_a_plain_search():
    rules = replace(POINTS, target=90)
    reached, waiting = set(), [(0, 0)]
    while waiting:
        ns, ew = waiting.pop()
        new = {(ns + more_ns, ew + more_ew) for more_ns, more_ew in hand_scores(rules, 2)} - reached
        reached |= new
        waiting += [score for score in new if not is_over(score, rules)]
    sample = [(ns, ew) for ns in range(0, 180, 5) for ew in range(0, 180, 7)]

    assert {score for score in sample if last_hands(score, rules)} == reached & {*sample}


def test_a_final_alone_may_not_show_who_bid_last():
    report = check_sheet(Sheet(final=(254, 250)), POINTS)

    assert (report.ok, codes(report), report.winner) == (True, ["winner_unknown"], 0)


@pytest.mark.parametrize("final", [(7,), (7, 1, 1), (-1, 7), (7, None), (10**5000, 0)], ids=range(5))
def test_a_final_that_is_no_score_is_unreadable(final):
    assert errors(check_sheet(Sheet(final=final))) == [(None, "unreadable")]


def test_shakers_are_counted_on_and_back_and_blank_rows_are_passed_over():
    report = check(f"{HAND} shaker", NS, ". pass . N", ".", EW)

    assert [line.shaker for line in report.lines] == ["W", "N", "E", "E"]
    assert (report.ok, report.next_shaker) == (True, "S")
    assert check(HAND, NS).next_shaker is None
    assert check_sheet(Sheet(first_shaker=3)).next_shaker == "W"


def test_an_inferred_shaker_causes_no_finding():
    report = check(f"{HAND} shaker", "E 210 made", f"{NS} W", first_shaker=0, ending=Ending.IN_PROGRESS)

    assert (report.findings, report.lines[0].shaker) == ((), "N")


@pytest.mark.parametrize("shakers", ["NEWN", "NENW"])
def test_a_shake_out_of_turn_is_one_warning(shakers):
    report = check(f"{HAND} shaker", *(f"{NS} {seat}" for seat in shakers), ending=Ending.IN_PROGRESS)

    assert [(found.severity, found.hand) for found in report.findings] == [("warning", 3)]


def test_two_slips_are_two_findings_and_no_suspects():
    report = check(f"{HAND} ns ew", f"{NS} 0 1", f"{NS} 1 1", f"{NS} 2 2", f"{EW} 2 3", final=(2, 3))

    assert (errors(report), report.suspects) == ([(1, "total"), (3, "total")], ())


def test_a_sheet_has_a_most_hands():
    report = check_sheet(Sheet([{"bid": "pass"}] * 100_000))

    assert (errors(report), len(report.lines)) == ([(MAX_HANDS + 1, "too_many_hands")], MAX_HANDS)
