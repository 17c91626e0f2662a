from dataclasses import replace
from random import Random

import pytest

from scoring import Sheet, check_sheet, compare_replay, referee
from tests.scoring.playing import DRAW, check, errors, played_draw_hand

ROW = "out left1 left2 left3 left4"
DEAL = ["6-6 6-4 6-1 5-5 5-1 1-1 1-0", "4-4 4-3 4-2 3-3 3-2 2-2 2-0"]
UNTIL_ABLE = replace(DRAW, draw_until_able=True)
LESS_OWN = replace(DRAW, block_less_own=True)


@pytest.mark.parametrize(
    ("rules", "row", "score"),
    [
        (DRAW, "1 0 21", (21, 0)),
        (DRAW, "2 21", (0, 21)),
        (DRAW, "1 0 0 5", (5, 0, 0)),
        (DRAW, ". 0 9", (9, 0)),
        (DRAW, "blocked 9 3 10 4", (0, 23, 0, 0)),
        (DRAW, ". 6 6 20", (0, 0, 0)),
        (DRAW, ". 9 . 4", (0, 0, 9)),
        (LESS_OWN, ". 9 3 10", (0, 16, 0)),
    ],
)
def test_what_a_row_scores(rules, row, score):
    report = check(ROW, row, rules=rules)

    assert (errors(report), report.score, report.next_shaker) == ([], score, None)


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("1 3 10", "out_with_pips"),
        (". 100 69", "too_many_pips"),
        (". 0 0", "too_few_pips"),
        ("3 4 5", "empty_seat"),
        ("1 0", "incomplete"),
        ("5 0 4", "unreadable"),
        ("1 0 -4", "impossible"),
    ],
)
def test_an_impossible_row(row, code):
    assert errors(check(ROW, row, rules=DRAW)) == [(1, code)]


def test_every_seat_in_play_needs_its_pips_and_no_other_has_any():
    assert errors(check(ROW, "1 0 5 5", "1 0 5", rules=DRAW)) == [(2, "incomplete")]
    assert errors(check(ROW, "1 0 5 5", rules=DRAW, players=2)) == [(1, "empty_seat")]


def test_the_game_ends_at_42():
    report = check(ROW, "1 0 30", "2 9 0", "1 0 12", "2 4 0", rules=DRAW)

    assert (errors(report), report.score, report.winner) == ([(4, "after_the_end")], (42, 9), 0)


def test_the_slip_is_found_from_the_final_score():
    report = check(ROW, "1 0 44", rules=DRAW, final=(49, 0), names=("Al", "Bo"))

    assert report.suspects[0].message == "Hand 1: the sheet adds up with 49 as the pips left with Bo."


@pytest.mark.parametrize("rules", [DRAW, UNTIL_ABLE, LESS_OWN])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_legally_played_game_draws_no_finding_and_agrees_with_its_replays(rules, players):
    random, game, verdicts, score = Random(players), [], [], (0,) * players
    while max(score) < 42:
        verdict = referee(played_draw_hand(random, rules, players), rules)
        answer = verdict.as_json()
        left = {f"left{seat}": str(pips) for seat, pips in enumerate(answer["left"], 1)}
        game.append({"out": str(answer["out"] or ""), **left})
        verdicts.append(verdict)
        score = tuple(map(sum, zip(score, verdict.score, strict=True)))
        assert all(
            first[1] == second[0] for first, second in zip(verdict.line, verdict.line[1:], strict=False)
        )

    report = check_sheet(Sheet(game, score), rules)
    assert report.findings == ()
    assert not any(map(compare_replay, verdicts, report.lines))
    assert compare_replay(verdicts[0], check(ROW, ". 80 81", rules=rules).lines[0])


def replayed(plays, rules=DRAW, deal=DEAL):
    return referee({"deal": deal, "plays": plays}, rules)


@pytest.mark.parametrize(
    ("rules", "plays", "legal"),
    [
        (DRAW, "", "6-6"),
        (DRAW, "6-6", "draw"),
        (DRAW, "6-6 draw:6-5", "6-5"),
        (DRAW, "6-6 draw:0-0", "pass"),
        (UNTIL_ABLE, "6-6 draw:0-0", "draw"),
        (DRAW, "6-6 draw:6-5 6-5 1-6 draw:0-0 pass", "5-5 5-1 1-5 1-1 1-0"),
        (DRAW, "6-6 draw:6-5 6-5 1-6 draw:0-0 pass 1-5 draw:3-0 pass", "5-5"),
        (DRAW, "6-6 draw:6-5 6-5 1-6 draw:0-0 pass 5-1 draw:3-0 pass", "1-1 1-0"),
    ],
)
def test_what_may_be_played_next(rules, plays, legal):
    assert replayed(plays, rules).as_json()["legal_plays"] == legal.split()


def test_without_a_double_the_most_pips_open_and_then_the_higher_end():
    deal = ["5-4 1-0 2-0 3-0 4-0 5-0 6-0", "6-3 2-1 3-1 4-1 5-1 6-1 3-2"]

    assert replayed("", deal=deal).as_json()["legal_plays"] == ["6-3"]


@pytest.mark.parametrize(
    ("plays", "words"),
    [
        ("5-5", "the 5-5 cannot open this hand. Player 1 had to play 6-6."),
        ("6-6 4-4", "does not match an open end (6). Player 2 had to draw."),
        ("6-6 pass", "Player 2 may not pass"),
        ("6-6 6-4", "does not hold the 6-4"),
        ("6-6 draw", "the domino drawn is not known"),
        ("6-6 draw:5-5", "the 5-5 is not in the boneyard"),
        ("6-6 draw:0-0 draw:3-0", "Player 2 may not draw"),
        ("6-6 draw:6-5 pass", "had to play 6-5"),
        ("6-6 knock", '"knock" is not a domino'),
    ],
)
def test_the_first_illegal_move_is_named(plays, words):
    verdict = replayed(plays)

    assert (verdict.ok, verdict.play, verdict.score) == (False, len(plays.split()), None)
    assert words in verdict.message


def test_a_hand_ends_by_going_out_or_blocking():
    random = Random(7)
    records = [played_draw_hand(random, DRAW, 4) for _ in range(12)]
    by_ending = {referee(record, DRAW).blocked: record for record in records}

    assert "is blocked" in replayed([*by_ending[True]["plays"], "pass"], deal=by_ending[True]["deal"]).message
    assert "went out" in referee(by_ending[False], DRAW).message
    assert (
        "already over"
        in replayed([*by_ending[False]["plays"], "pass"], deal=by_ending[False]["deal"]).message
    )


def test_the_deal_and_the_boneyard_are_checked():
    assert "Player 2 has 0" in replayed("", deal=DEAL[:1]).message
    assert "6-6 is in the boneyard" in referee({"deal": DEAL, "boneyard": ["6-6"]}, DRAW).message
