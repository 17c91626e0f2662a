import sys
from collections import Counter
from random import Random

import pytest

from league.pairing import Seating, describe, swiss
from tests.pairing.counting import all_seated_once, met, rest_spread


def play(count, rounds, seed, **options):
    random, wins, history = Random(seed), Counter(dict.fromkeys(range(count), 0)), []
    for number in range(rounds):
        history.append(swiss(wins.most_common(), history, seed=seed + number, **options))
        wins.update([*history[-1].out, *(random.choice(table) for table in history[-1].tables)])
    return history, wins


def every_draw(teams):
    if not teams:
        yield []
    for other in teams[1:]:
        for rest in every_draw([team for team in teams[1:] if team != other]):
            yield [(teams[0], other), *rest]


@pytest.mark.parametrize("seed", range(20))
def test_five_teams_play_five_rounds_with_one_bye_each_and_no_rematch(seed):
    history, _ = play(5, 5, seed)
    assert sorted(seating.out for seating in history) == [(team,) for team in range(5)]
    assert len(met(history)) == 10


def test_a_rematch_that_cannot_be_avoided_is_drawn_and_named():
    history, _ = play(4, 4, seed=1)
    assert sorted(met(history).values()) == [1, 1, 1, 1, 2, 2]
    assert "meet twice" in describe(history, str, partners=False)[0]


@pytest.mark.parametrize("seed", range(10))
def test_no_other_draw_has_fewer_rematches_or_closer_records(seed):
    history, wins = play(10, 3 + seed % 5, seed, last=True)
    before = met(history)

    def cost(draw):
        return sum(before[frozenset(two)] for two in draw), sum((wins[a] - wins[b]) ** 2 for a, b in draw)

    drawn = swiss(wins.most_common(), history, seed=seed, last=True)
    assert cost(drawn.tables) == min(map(cost, every_draw(list(range(10)))))


def test_the_bye_goes_to_the_lowest_team_that_is_not_just_arriving():
    standing = [(1, 1), (3, 1), (2, 0), (4, 0), (5, 0)]
    drawn = swiss(standing, [Seating(((1, 2), (3, 4)))], seed=1)
    assert drawn.out == (4,)
    assert set(drawn.tables[0]) == {1, 3}


def test_a_championship_field_has_no_rematch_and_one_unbeaten_team():
    history, wins = play(147, 8, seed=1)
    assert all_seated_once(history, range(147))
    assert max(met(history).values()) == 1
    assert rest_spread(history, range(147)) == 1
    assert list(wins.values()).count(8) <= 1


def test_a_large_field_that_runs_out_of_opponents_is_still_seated():
    history, _ = play(34, 35, seed=1)
    assert all_seated_once(history, range(34))


@pytest.mark.parametrize("count", [5, 12, 41])
def test_networkx_gives_the_same_draw_where_rustworkx_is_missing(count, monkeypatch):
    expected = play(count, 4, seed=1)
    monkeypatch.setitem(sys.modules, "rustworkx", None)
    assert play(count, 4, seed=1) == expected
