from dataclasses import replace
from itertools import combinations

import pytest

from scoring import DOMINOES, Rules, Sheet, check_sheet
from scoring.texas_rows import points_for
from tests.scoring.playing import BASIC, OPEN, POINTS, STRAIGHT, check, errors

HAND = "bidder bid result took tricks trump shaker"
FORCED = Rules(forced_bid=True, nello=True, nello_forced_only=True)
BIG_POINTS = replace(POINTS, highest_bid=210, nello=True)


@pytest.mark.parametrize(
    ("rules", "hand", "score"),
    [
        (STRAIGHT, "N 30 made", (1, 0)),
        (STRAIGHT, "N 42 set", (0, 1)),
        (STRAIGHT, "EW 210 made . . . W", (0, 5)),
        (STRAIGHT, "S 126 set . . . N", (0, 3)),
        (STRAIGHT, "N 31 . 30", (0, 1)),
        (STRAIGHT, "N 84 . . 6", (0, 2)),
        (STRAIGHT, "N 84 penalty_EW 3 3", (2, 0)),
        (STRAIGHT, ". pass - - -", (0, 0)),
        (OPEN, "N plunge made . . follow-me/low W", (4, 0)),
        (OPEN, "E 210 made . . . W", (0, 5)),
        (OPEN, "N splash set", (0, 2)),
        (OPEN, "N 42 . . 0 nello", (1, 0)),
        (OPEN, "N 84 set 6 6 nello", (0, 2)),
        (OPEN, "N 42 made 42 7 sevens", (1, 0)),
        (FORCED, "N 42 made . . nello N", (1, 0)),
        (POINTS, "N 31 . 35", (35, 7)),
        (POINTS, "E 35 . 23", (54, 0)),
        (POINTS, "N 42 set 31", (0, 53)),
        (POINTS, "N 30 . . 7", (42, 0)),
        (POINTS, "N 30 penalty_NS", (0, 42)),
        (replace(POINTS, bid_alone_at_42=True), "N 42 set 31", (0, 42)),
        (BIG_POINTS, "N 84 . 41", (0, 84)),
        (BIG_POINTS, "N 126 made", (126, 0)),
        (BIG_POINTS, "N 42 made 0 0 nello", (42, 0)),
    ],
)
def test_what_a_hand_scores(rules, hand, score):
    report = check(HAND, hand, rules=rules)

    assert (errors(report), report.score) == ([], score)


@pytest.mark.parametrize(
    ("rules", "hand", "code", "field"),
    [
        (STRAIGHT, "N 29 made", "impossible", "bid"),
        (STRAIGHT, "N 43 made", "impossible", "bid"),
        (STRAIGHT, "N lots made", "unreadable", "bid"),
        (STRAIGHT, f"N 30.{'0' * 100} made", "unreadable", "bid"),
        (STRAIGHT, "X 30 made", "unreadable", "bidder"),
        (STRAIGHT, "N 30 penalty", "unreadable", "result"),
        (STRAIGHT, "N 30 made . . 8", "unreadable", "trump"),
        (STRAIGHT, "N 30 made . . . NS", "unreadable", "shaker"),
        (STRAIGHT, ". 30 made", "incomplete", "bidder"),
        (STRAIGHT, "N . made", "incomplete", "bid"),
        (STRAIGHT, "N 30 . . 4", "incomplete", "result"),
        (POINTS, "N 30 made", "incomplete", "took"),
        (BASIC, "N 84 made", "bid", "bid"),
        (STRAIGHT, "N splash made", "bid", "bid"),
        (STRAIGHT, "N 126 made . . . W", "bid_out_of_reach", "bid"),
        (STRAIGHT, "E 168 made . . . W", "bid_out_of_reach", "bid"),
        (STRAIGHT, "NS 210 made . . . W", "bid_out_of_reach", "bid"),
        (BASIC, "N 30 made . . follow-me", "trump", "trump"),
        (STRAIGHT, "N 30 made . . follow-me/low", "trump", "trump"),
        (STRAIGHT, "N 42 made . . sevens", "trump", "trump"),
        (OPEN, "N 41 made . . nello", "trump", "trump"),
        (OPEN, "N plunge made . . nello", "trump", "trump"),
        (replace(OPEN, sevens_least_bid=84), "N 42 made . . sevens", "trump", "trump"),
        (FORCED, "N 42 made . . nello W", "trump", "trump"),
        (FORCED, ". pass", "forced_bid", "bid"),
        (STRAIGHT, "N pass made", "passed_out", "bid"),
        (STRAIGHT, "N 34 set 34", "result", "result"),
        (STRAIGHT, "N 84 made 41", "result", "result"),
        (STRAIGHT, "N 42 made . 6", "result", "result"),
        (STRAIGHT, "N 32 made . 1", "result", "result"),
        (STRAIGHT, "N 30 set . 7", "result", "result"),
        (OPEN, "N 42 made . 1 nello", "result", "result"),
        (STRAIGHT, "N 30 . 43", "impossible", "took"),
        (STRAIGHT, "N 30 set -1", "impossible", "took"),
        (STRAIGHT, "N 30 made . 8", "impossible", "tricks"),
        *(
            (STRAIGHT, f"N 30 . {taken}", "points_and_tricks", "took")
            for taken in ("33 4", "5 0", "36 1", "37 7", "6 6", "42 2")
        ),
    ],
)
def test_an_impossible_hand_gets_one_error_at_its_cell(rules, hand, code, field):
    (finding,) = check(HAND, hand, rules=rules).findings

    assert (finding.severity, finding.code, finding.hand, finding.field) == ("error", code, 1, field)


@pytest.mark.parametrize("tricks", range(8))
def test_the_points_that_tricks_can_hold_match_the_dominoes(tricks):
    counts = [domino.count for domino in DOMINOES if domino.count]
    piles = (
        pile
        for size in range(6)
        for pile in combinations(counts, size)
        if size <= 4 * tricks and 5 - size <= 4 * (7 - tricks)
    )

    assert set(points_for(tricks, nello=False)) == {tricks + sum(pile) for pile in piles}


def test_messages_use_the_players_names():
    report = check(HAND, "N 30 made", "E 34 made 33", names=("", "Ruth"))

    assert [finding.message for finding in report.findings] == [
        "Hand 2: Ruth bid 34 and took 33, so this is a set, but the sheet says made."
    ]


def test_a_line_has_canonical_cells_and_keeps_what_cannot_be_read():
    row = {"bidder": "east", "bid": "2 Marks", "trump": "hearts ", "result": "M", "took": "", "note": "x"}

    (line,) = check_sheet(Sheet([row])).lines

    assert line.cells == {"bidder": "E", "bid": "84", "trump": "hearts", "result": "made"}
    assert (line.bidder, line.bidding_side, line.bid_value, line.trump, line.made) == (1, 1, 84, "", True)


def test_all_four_bids_give_the_bidder_and_the_bid():
    (line,) = check("shaker bids result", "W 30_p_2_marks_pass made").lines

    assert (line.cells["bids"], line.bidder, line.scored) == ("30 pass 84 pass", 2, (2, 0))


@pytest.mark.parametrize(
    ("hand", "field"),
    [
        ("W 31_30_p_p N 31", "bids"),
        ("W 31_p_p N 31", "bids"),
        ("W 31_p_p_p N 32", "bid"),
        ("W 31_p_p_p S 31", "bidder"),
    ],
)
def test_all_four_bids_must_be_legal_and_agree(hand, field):
    (finding,) = check("shaker bids bidder bid result", f"{hand} made").findings

    assert (finding.code, finding.field) == ("auction", field)


def test_a_bidder_who_does_not_fit_the_four_bids_shows_without_a_written_shaker():
    hands = ["30_p_p_p N made", "p_p_p_30 E made", "p_31_p_p W made"]
    report = check("bids bidder result", *hands, ending="time_called")

    assert [finding.message for finding in report.findings] == [
        "Hand 2: by the bidder and the four bids East shook, but it was North's turn."
    ]
    assert report.ok
