from collections import Counter
from itertools import combinations
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.pairing import Impossible, Seating, continue_round_robin, round_robin
from tests.pairing.counting import all_seated_once, met, rest_spread, tables


@pytest.mark.parametrize("count", [*range(2, 14), 40])
def test_everyone_meets_once_with_fair_byes_and_sides(count):
    teams = range(100, 100 + count)
    draw = round_robin(teams, seed=count)
    assert all_seated_once(draw, teams)
    assert len(met(draw)) == len(tables(draw)) == comb(count, 2)
    for played in range(1, len(draw) + 1):
        first, second = (Counter(side) for side in zip(*tables(draw[:played]), strict=True))
        assert all(abs(first[team] - second[team]) <= 1 for team in teams)
        assert rest_spread(draw[:played], teams) <= 1


def test_the_second_cycle_swaps_sides():
    assert len(set(tables(round_robin(range(7), seed=1, cycles=2)))) == 7 * 6


def test_the_seed_alone_decides_the_draw():
    assert round_robin(range(8), seed=1) == round_robin(range(8), seed=1) != round_robin(range(8), seed=2)


@pytest.mark.parametrize(
    ("teams", "options", "message"),
    [
        (range(6), {"rounds": 6}, "Play 5 or fewer"),
        (range(6), {"rounds": 0}, "1 to 300 rounds"),
        (range(6), {"cycles": 0}, "at least 1 cycle"),
        (range(1), {}, "at least 2"),
        (range(10**9), {}, "at most 2000"),
        (range(1000), {}, "1 to 300 rounds"),
        ([1, 2, 2], {}, "listed twice"),
    ],
)
def test_an_impossible_request_says_what_would_work(teams, options, message):
    with pytest.raises(Impossible, match=message):
        round_robin(teams, seed=1, **options)


@pytest.mark.parametrize("count", [3, 7, 15, 31])
def test_a_late_team_that_takes_the_bye_adds_no_rounds(count):
    first = round_robin(range(count), seed=1)[0]
    history = [Seating((*first.tables, (*first.out, count)))]
    rest = continue_round_robin(range(count + 1), history, seed=1)
    assert len(rest) == count - 1
    assert len(met(history + rest)) == comb(count + 1, 2)


def test_a_withdrawal_leaves_the_others_their_remaining_matches():
    history = round_robin(range(6), seed=1)[:2]
    rest = continue_round_robin(range(5), history, seed=1, rounds=4)
    assert [len(seating.tables) for seating in rest] == [2, 2, 2]
    assert max(met(history + rest).values()) == 1


def test_a_few_more_rounds_for_a_large_field_are_full_and_new():
    history = round_robin(range(146), seed=1, rounds=2)
    rest = continue_round_robin(range(147), history, seed=1, rounds=3)
    assert [len(seating.tables) for seating in rest] == [73] * 3
    assert max(met(history + rest).values()) == 1
    assert len({seating.out for seating in rest} - {(146,)}) == 3


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(4, 12), st.integers(0, 12), st.integers(0, 2), st.integers(0, 3), st.integers(1, 2))
def test_every_match_owed_is_played_in_close_to_the_fewest_rounds(count, played, left, came, cycles):
    history = round_robin(range(count), seed=1, cycles=cycles)[:played]
    teams = range(left, count + came)
    rest = continue_round_robin(teams, history, seed=1, cycles=cycles)
    counts = met(history + rest)
    assert all_seated_once(rest, teams)
    assert {counts[frozenset(two)] for two in combinations(teams, 2)} == {cycles}
    assert len(rest) <= cycles + max(Counter(sum(tables(rest), ())).values(), default=0)
