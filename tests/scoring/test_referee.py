from dataclasses import replace
from random import Random

import pytest

from scoring import Sheet, check_sheet, compare_replay, referee
from tests.scoring.playing import OPEN, POINTS, STRAIGHT, check, played_hand, row_of

HAND = {
    "shaker": "W",
    "deal": {
        "N": "6-6 6-5 6-4 5-5 4-4 3-3 1-0",
        "E": "6-3 5-4 5-3 4-3 2-2 2-1 2-0",
        "S": "6-2 5-2 5-0 4-2 4-1 3-2 0-0",
        "W": "6-1 6-0 5-1 4-0 3-1 3-0 1-1",
    },
    "bids": "30 pass pass pass",
    "trump": "sixes",
}
THREE_TRICKS = "6-6 6-3 6-2 6-0  6-4 2-0 4-1 6-1  5-5 5-3 5-0 5-1"


def ruled(rules=OPEN, **changes):
    return referee({**HAND, **changes}, rules)


def test_every_played_out_high_hand_totals_42_and_agrees_with_its_row():
    random = Random(3)
    for _ in range(150):
        record = played_hand(random, OPEN)
        verdict = referee(record, OPEN)
        (line,) = check_sheet(Sheet([row_of(record, verdict)]), OPEN).lines

        assert (verdict.ok, verdict.score, compare_replay(verdict, line, OPEN)) == (True, line.scored, ())
        if verdict.contract and not verdict.contract.trump.is_nello:
            assert (sum(verdict.points), len(verdict.tricks), verdict.turn) == (42, 7, None)


def test_a_hand_in_part_says_whose_turn_it_is():
    answer = ruled(plays="6-6 6-3 6-2 6-0 5-5").as_json()

    assert (answer["made"], answer["score"], answer["trick_winners"]) == (None, None, ["N"])
    assert (answer["turn"], answer["legal_plays"]) == ("E", ["5-4", "5-3"])
    assert answer["on_table"] == [{"seat": "N", "domino": "5-5"}]


def test_the_bid_is_decided_as_soon_as_the_points_are_in():
    verdict = ruled(plays=f"{THREE_TRICKS} 4-4 4-3 4-2 4-0")

    assert (verdict.made, verdict.decided_on, verdict.points, verdict.score) == (True, 3, (34, 0), (1, 0))


def test_a_points_score_waits_for_the_last_trick():
    verdict = ruled(POINTS, plays=THREE_TRICKS)

    assert (verdict.made, verdict.score) == (True, None)


def test_nello_is_set_by_the_bidders_first_trick():
    verdict = ruled(bids="84 p p p", trump="nello", plays="6-5 6-3 6-0")

    assert (verdict.made, verdict.decided_on, verdict.score) == (False, 1, (0, 2))


def test_called_doubles_change_what_must_follow():
    assert ruled(trump="follow me", plays="6-6").as_json()["legal_plays"] == ["6-3"]
    assert ruled(trump="follow me", doubles="suit", plays="6-6").as_json()["legal_plays"] == ["2-2"]


def test_who_leads_in_a_plunge():
    assert ruled(bids="plunge p p p").as_json()["turn"] == "S"
    assert ruled(replace(OPEN, plunge_leader="bidder"), bids="plunge p p p").as_json()["turn"] == "N"


def test_a_passed_out_hand():
    assert ruled(bids="p p p p", trump=None).score == (0, 0)
    assert ruled(bids="p p p p", plays="6-6").play == 1


@pytest.mark.parametrize(
    ("changes", "words", "penalty"),
    [
        (
            {"plays": "5-5 2-0"},
            "fives were led and must be followed. East could have played 5-4 or 5-3.",
            (1, 0),
        ),
        ({"plays": "6-5 5-4"}, "trumps were led", (1, 0)),
        ({"plays": "6-6 6-2"}, "South played the 6-2 out of turn", (0, 1)),
        ({"plays": "6-6 6-6"}, "already been played", None),
        ({"plays": "6-6 7-7"}, "no 7-7", None),
        ({"bids": "84 p p p", "trump": "nello", "plays": "1-0 2-1 4-1"}, "partner sits out", (0, 2)),
        ({"bids": "42 p p p", "trump": "sevens", "plays": "1-0"}, "nearer to seven", (0, 1)),
    ],
)
def test_the_first_illegal_play(changes, words, penalty):
    verdict = ruled(**changes)

    assert (verdict.ok, verdict.play, verdict.penalty) == (False, len(changes["plays"].split()), penalty)
    assert words in verdict.message


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {"deal": {**HAND["deal"], "W": "6-1 6-0 5-1 4-0 3-1 3-0 6-6"}},
            "6-6 is dealt twice, to North and to West",
        ),
        ({"deal": {**HAND["deal"], "E": HAND["deal"]["E"] + " 1-1"}}, "East has 8"),
        ({"deal": {"N": HAND["deal"]["N"]}}, "East has 0"),
        ({"deal": {**HAND["deal"], "north": ""}}, "seat N twice"),
        ({"deal": None}, 'no "deal"'),
        ({"bids": "p splash p p"}, "A splash needs 3 doubles, but East has 1"),
        ({"bids": "p plunge 210 p"}, "A plunge needs 4 doubles, but East has 1"),
        ({"bids": "126 p p p"}, "no higher than 84"),
        ({"trump": "spades"}, '"spades" is not a trump'),
        ({"trump": None}, "no trump is named"),
        ({"trump": "nello"}, "too low for nello"),
        ({"doubles": "low"}, "only in follow me or nello"),
        ({"claim": "maybe"}, "true or false"),
        ({"plays": ["6-6"] * 1000}, "No hand has 1000 plays"),
    ],
)
def test_bad_input_is_named(changes, words):
    verdict = ruled(**changes)

    assert (verdict.ok, verdict.play) == (False, None)
    assert words in verdict.message


@pytest.mark.parametrize(
    ("plays", "row", "found"),
    [
        (THREE_TRICKS, "NS 30 made 35 5 6 W", []),
        (THREE_TRICKS, "S 31 set 20 . 5 E", ["bid", "shaker", "bidder", "trump", "result", "took"]),
        (THREE_TRICKS, "N 30 . 32 2", ["took", "tricks"]),
        (THREE_TRICKS, ". pass", ["bid"]),
        ("5-5 2-0", "N 30 penalty_EW", []),
        ("5-5 2-0", "N 30 made", ["result"]),
        ("5-5 5-5", "N 30 made", [None]),
    ],
)
def test_a_replay_must_agree_with_its_row(plays, row, found):
    (line,) = check("bidder bid result took tricks trump shaker", row).lines

    findings = compare_replay(ruled(STRAIGHT, plays=plays), line, hand=4)

    assert [finding.field for finding in findings] == found
    assert all(finding.is_error and finding.message.startswith("Hand 4: ") for finding in findings)


def test_an_undecided_replay_is_only_a_warning():
    (finding,) = compare_replay(ruled(plays="6-6"), check("bidder bid result", "N 30 set").lines[0])

    assert (finding.severity, finding.message) == ("warning", "The replay stops before the hand is decided.")
