from itertools import pairwise
from math import ceil, comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.pairing import Impossible, Seating, cycle_length, mixed_tables, progressive, rotating
from tests.pairing.counting import all_seated_once, met, opposed, partnered, rest_spread, tables


@pytest.mark.parametrize("count", [*range(4, 30), *range(31, 38), 39, 41, 42, 43, 49, 81])
def test_a_full_cycle_repeats_no_partner_and_no_opponent_more_than_twice(count):
    draw = rotating(range(count), seed=1)
    assert len(draw) == cycle_length(count)
    assert all_seated_once(draw, range(count))
    assert all(rest_spread(draw[:stop], range(count)) <= 1 for stop in range(1, len(draw) + 1))
    assert not any(set(one.out) & set(then.out) for one, then in pairwise(draw))
    assert max(partnered(draw).values()) == 1
    assert max(opposed(draw).values()) == 2
    if count % 4 < 2:
        assert len(partnered(draw)) == len(opposed(draw)) == comb(count, 2)


@settings(derandomize=True, deadline=None, max_examples=12)
@given(st.integers(4, 60), st.integers(1, 12), st.integers())
def test_a_short_night_repeats_no_partner_and_spreads_opponents(count, rounds, seed):
    draw = rotating(range(count), seed=seed, rounds=min(rounds, cycle_length(count)))
    assert all_seated_once(draw, range(count))
    assert rest_spread(draw, range(count)) <= 1
    assert max(partnered(draw).values()) == 1
    assert max(opposed(draw).values()) <= 1 + ceil(4 * len(tables(draw)) / comb(count, 2))


def test_a_searched_cycle_shares_out_the_rests_whenever_play_stops():
    draw = rotating(range(38), seed=1)
    assert all(rest_spread(draw[:stop], range(38)) <= 1 for stop in range(1, len(draw) + 1))
    assert (max(partnered(draw).values()), max(opposed(draw).values())) <= (1, 3)


def test_a_full_cycle_with_no_known_schedule_still_repeats_no_partner():
    draw = rotating(range(48), seed=1)
    assert len(partnered(draw)) == comb(48, 2)
    assert max(opposed(draw).values()) <= 3


def test_thirty_play_seven_rounds_and_are_redrawn_when_two_leave_and_one_arrives():
    draw = rotating(range(30), seed=1, rounds=7)
    assert {len(seating.tables) for seating in draw} == {7}
    assert len({player for seating in draw for player in seating.out}) == 14
    assert max(partnered(draw).values()) == 1

    later = rotating(range(2, 31), seed=2, rounds=4, history=draw[:3])
    night = draw[:3] + later
    assert all_seated_once(later, range(2, 31))
    assert max(partnered(night).values()) == 1
    assert max(opposed(night).values()) <= 2
    assert rest_spread(night, range(2, 31)) == 1
    assert all(30 not in seating.out for seating in later)


def test_a_late_arrival_does_not_have_to_catch_up_on_sitting_out():
    later = rotating(range(6), seed=1, rounds=3, history=rotating(range(5), seed=1, rounds=10))
    assert [5 in seating.out for seating in later] == [False, True, False]


@pytest.mark.parametrize(("count", "rounds"), [(4, 7), (6, 12), (8, 10), (13, 20)])
def test_rounds_beyond_a_cycle_spread_the_repeats(count, rounds):
    draw = rotating(range(count), seed=1, rounds=rounds)
    assert max(partnered(draw).values()) == ceil(2 * len(tables(draw)) / comb(count, 2))
    assert rest_spread(draw, range(count)) <= 1


def test_a_search_reports_progress_and_repeats_itself_for_a_seed():
    seen = []
    assert rotating(range(14), seed=3, rounds=5, progress=seen.append) == rotating(
        range(14), seed=3, rounds=5
    )
    assert seen == sorted(seen)
    assert 0 < seen[0] < seen[-1] == 1


def test_three_players_are_offered_the_draw_game():
    with pytest.raises(Impossible, match=r"at least 4 players.*draw game"):
        rotating(range(3), seed=1)


def test_players_who_cannot_move_never_share_a_table():
    apart = {0, 1, 2}
    ladder = []
    for seed in range(6):
        ladder.append(progressive(range(12), seed=seed, history=ladder, winners=[0, 1, 0], apart=apart))
    rotation = rotating(range(12), seed=1, rounds=6, apart=apart)
    mixed = mixed_tables(range(12), seed=1, rounds=6, apart=apart)
    assert {len(apart.intersection(table)) for table in tables(ladder + rotation + mixed)} == {1}
    assert max(partnered(rotation).values()) == 1


def test_winners_move_up_and_the_head_tables_losers_go_to_the_foot():
    last = Seating(((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)))
    following = progressive(range(1, 13), seed=1, history=[last], winners=[0, 1, 0])
    assert [set(table) for table in following.tables] == [{1, 3, 6, 8}, {5, 7, 9, 11}, {10, 12, 2, 4}]


def test_progressive_play_needs_every_result():
    with pytest.raises(Impossible, match="a result from each of the 1 tables"):
        progressive(range(4), seed=1, history=[Seating(((0, 1, 2, 3),))])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.sets(st.integers(0, 15), min_size=4), min_size=2, max_size=6), st.sampled_from([0, 1, None])
)
def test_progressive_partners_change_whoever_comes_and_goes(attendance, winner):
    history = []
    for players in map(sorted, attendance):
        winners = [winner for _ in tables(history[-1:])]
        history.append(progressive(players, seed=1, history=history, winners=winners))
        assert all_seated_once(history[-1:], players)
        assert len(history[-1].out) == len(players) % 4
        assert max(partnered(history[-2:]).values()) == 1


def test_progressive_sit_outs_go_round():
    history = []
    for seed in range(11):
        history.append(progressive(range(11), seed=seed, history=history, winners=[0, 1]))
        assert rest_spread(history, range(11)) <= 1


@pytest.mark.parametrize(
    ("count", "size", "sizes"),
    [(2, 4, [2]), (5, 4, [3, 2]), (9, 4, [3, 3, 3]), (7, 2, [3, 2, 2]), (4, 3, [2, 2])],
)
def test_nobody_is_alone_in_the_draw_game(count, size, sizes):
    draw = mixed_tables(range(count), seed=1, rounds=2, size=size)
    assert all_seated_once(draw, range(count))
    assert [[len(table) for table in seating.tables] for seating in draw] == [sizes] * 2


def test_draw_game_tables_avoid_earlier_meetings():
    history = mixed_tables(range(20), seed=1, rounds=2)
    assert max(met(history + mixed_tables(range(1, 21), seed=1, rounds=1, history=history)).values()) == 1


@pytest.mark.parametrize(("count", "rounds"), [(6, 7), (7, 10), (19, 21), (22, 23), (23, 25)])
def test_no_partner_is_repeated_while_unused_partnerships_last(count, rounds):
    assert max(partnered(rotating(range(count), seed=1, rounds=rounds)).values()) == 1
