from collections import Counter
from itertools import combinations
from random import Random

import pytest

from league.pairing import (
    Impossible,
    NodeState,
    Section,
    Seed,
    double_elimination,
    final_places,
    resolve,
    seed_from_pools,
    single_elimination,
    split_pools,
)

SIZES = [*range(2, 19), 33, 147]


def seeds(bracket):
    return range(1, bracket.size + 1)


def play(bracket, choose=min):
    """Play each time slot in turn. Gives the winners, and each match played with its two entrants."""
    winners, matches = {}, []
    for slot in range(1, bracket.rounds + 1):
        lineups = resolve(bracket, seeds(bracket), winners)
        due = [
            node
            for node in bracket.nodes
            if lineups[node.key].state is NodeState.READY and node.round == slot
        ]
        seated = [entrant for node in due for entrant in lineups[node.key].entrants]
        assert len(seated) == len(set(seated))
        winners |= {node.key: choose(lineups[node.key].entrants) for node in due}
        matches += [(node, lineups[node.key].entrants) for node in due]
    assert all(lineup.is_over for lineup in resolve(bracket, seeds(bracket), winners).values())
    return winners, matches


def losses(winners, matches):
    return Counter(one for node, two in matches for one in two if one != winners[node.key])


def places(bracket, winners):
    return list(final_places(bracket, seeds(bracket), winners).items())


def test_in_a_bracket_of_six_the_top_two_rest():
    nodes = single_elimination(6).nodes
    assert [node.sources for node in nodes if node.round == 1] == [(Seed(4), Seed(5)), (Seed(3), Seed(6))]
    assert [node.title for node in nodes] == [*["Quarterfinal"] * 2, *["Semifinal"] * 2, "Final"]
    assert [node.key for node in nodes] == ["W1-1", "W1-2", "W2-1", "W2-2", "F1-1"]


@pytest.mark.parametrize("size", SIZES)
def test_single_elimination_beats_all_but_one_once(size):
    bracket = single_elimination(size)
    winners, matches = play(bracket, Random(size).choice)
    assert len(matches) == len(bracket.nodes) == size - 1
    assert set(losses(winners, matches).values()) == {1}


@pytest.mark.parametrize("size", SIZES)
def test_double_elimination_beats_all_but_the_champion_twice(size):
    bracket = double_elimination(size)
    assert len(bracket.nodes) == 2 * size - 1
    for seed in range(4):
        winners, matches = play(bracket, Random(seed).choice)
        lost = losses(winners, matches)
        (champion, _), (_, second), *others = places(bracket, winners)
        assert (lost[champion] < 2, second, lost.total() - lost[champion]) == (True, 2, 2 * size - 2)
        assert all(lost[entrant] == 2 for entrant, _ in others)


@pytest.mark.parametrize("size", SIZES[2:])
def test_the_consolation_takes_exactly_those_who_lose_their_first_match(size):
    bracket = single_elimination(size, third_place=True, consolation=True)
    winners, matches = play(bracket, Random(size).choice)
    first = {one: node for node, two in reversed(matches) for one in two}
    expected = {one for one, node in first.items() if winners[node.key] != one and node.title != "Semifinal"}
    lineups = resolve(bracket, seeds(bracket), winners)
    consoled = {
        one
        for node in bracket.nodes
        if node.section is Section.CONSOLATION
        for one in lineups[node.key].entrants
    }
    assert consoled - {None} == (expected if size > 5 else set())


@pytest.mark.parametrize("size", SIZES)
def test_no_two_matches_overlap_in_a_drawing(size):
    for bracket in (double_elimination(size), single_elimination(size, third_place=True, consolation=True)):
        for one, other in combinations(bracket.nodes, 2):
            assert (one.section, one.column) != (other.section, other.column) or abs(one.row - other.row) >= 1


@pytest.mark.parametrize(("size", "safe_columns"), [(8, 2), (16, 3), (32, 4)])
def test_the_losers_side_opens_without_rematches(size, safe_columns):
    for seed in range(20):
        _, matches = play(double_elimination(size), Random(seed).choice)
        early = [
            frozenset(two)
            for node, two in matches
            if node.section is Section.WINNERS or node.column <= safe_columns
        ]
        assert len(early) == len(set(early))


def test_the_second_final_is_played_only_when_the_unbeaten_team_loses_the_first():
    bracket = double_elimination(2)
    assert resolve(bracket, [1, 2], {"W1-1": 1, "F1-1": 1})["F2-1"].state is NodeState.NOT_NEEDED
    assert resolve(bracket, [1, 2], {"W1-1": 1, "F1-1": 2})["F2-1"].state is NodeState.READY
    assert places(bracket, {"W1-1": 1, "F1-1": 2, "F2-1": 1}) == [(1, 1), (2, 2)]
    assert places(double_elimination(2, second_final=False), {"W1-1": 1, "F1-1": 2}) == [(2, 1), (1, 2)]


def test_after_a_double_forfeit_the_next_opponent_walks_over():
    bracket, winners = single_elimination(4), {"W1-1": None, "W1-2": 3}
    final = resolve(bracket, seeds(bracket), winners)["F1-1"]
    assert (final.state, final.winner) == (NodeState.WALKOVER, 3)
    assert places(bracket, winners) == [(3, 1), (1, 2), (2, 2), (4, 2)]


@pytest.mark.parametrize("seed", range(10))
def test_a_bracket_finishes_however_many_fail_to_come(seed):
    random, bracket = Random(seed), double_elimination(11)
    winners, _ = play(bracket, lambda two: random.choice([*two, None]))
    assert sorted(dict(places(bracket, winners))) == list(seeds(bracket))


def test_reversing_a_semi_final_replaces_the_finalist():
    final = resolve(single_elimination(4), [1, 2, 3, 4], {"W1-1": 4, "W1-2": 2, "F1-1": 1})["F1-1"]
    assert (final.state, final.entrants) == (NodeState.READY, (4, 2))


@pytest.mark.parametrize(
    ("bracket", "expected"),
    [
        (single_elimination(8), [1, 2, 3, 3, 5, 5, 5, 5]),
        (single_elimination(8, third_place=True, consolation=True), [1, 2, 3, 4, 5, 6, 7, 7]),
        (double_elimination(8), [1, 2, 3, 4, 5, 5, 7, 7]),
        (double_elimination(6), [1, 2, 3, 4, 5, 5]),
    ],
)
def test_places_are_shared_by_those_who_went_out_together(bracket, expected):
    assert places(bracket, play(bracket)[0]) == list(enumerate(expected, 1))


def test_fourteen_teams_are_snaked_or_drawn_into_four_pools():
    snaked = split_pools(range(1, 15), 4, seed=1, seeded=True)
    assert snaked == [[1, 8, 9, 14], [2, 7, 10, 13], [3, 6, 11], [4, 5, 12]]
    drawn = split_pools(range(1, 15), 4, seed=1, seeded=False)
    assert drawn != snaked
    assert [len(pool) for pool in drawn] == [4, 4, 3, 3]
    with pytest.raises(Impossible, match="1 to 7 pools"):
        split_pools(range(14), 8, seed=1, seeded=True)


@pytest.mark.parametrize(("count", "each"), [*((count, 2) for count in range(2, 10)), (2, 4), (4, 3), (4, 4)])
def test_teams_from_one_pool_meet_as_late_as_possible(count, each):
    pools = [[10 * pool + place for place in range(each)] for pool in range(count)]
    overall = Random(count).sample([team for pool in pools for team in pool], count * each)
    order = seed_from_pools(pools, overall=overall)
    assert order[:count] == [team for team in overall if team % 10 == 0]
    assert [team % 10 for team in order] == sorted(team % 10 for team in order)
    bracket = single_elimination(len(order))
    for pool in pools:
        for mates in combinations([order.index(team) + 1 for team in pool], 2):
            _, matches = play(bracket, lambda two, mates=mates: max(two, key=mates.__contains__))
            (meeting,) = (node for node, two in matches if set(two) == set(mates))
            assert meeting.round >= bracket.rounds - (each > 2)


def test_in_a_double_elimination_nobody_who_has_lost_shares_first_place_with_the_unbeaten():
    bracket = double_elimination(12)
    ready = resolve(bracket, seeds(bracket), {})
    first = {node.key: ready[node.key].entrants for node in bracket.nodes if node.round == 1}

    places = final_places(bracket, seeds(bracket), {key: min(two) for key, two in first.items()})

    assert places == {seed: 1 if seed <= 8 else 9 for seed in range(1, 13)}


@pytest.mark.parametrize("size", [5, 12, 16])
def test_the_place_of_somebody_who_is_out_never_rises(size):
    bracket, random = double_elimination(size), Random(size)
    winners, places = {}, {}
    while True:
        lineups = resolve(bracket, seeds(bracket), winners)
        now = final_places(bracket, seeds(bracket), winners)
        assert all(now[entrant] >= place for entrant, place in places.items())
        alive = {one for lineup in lineups.values() if not lineup.is_over for one in lineup.entrants}
        places = {entrant: place for entrant, place in now.items() if entrant not in alive}
        if not (ready := [key for key, lineup in lineups.items() if lineup.state is NodeState.READY]):
            break
        key = random.choice(ready)
        winners[key] = random.choice(lineups[key].entrants)
    assert len(places) == size
