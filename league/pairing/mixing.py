"""Tables for the draw game, where everyone plays for themselves."""

from collections.abc import Collection, Sequence
from itertools import combinations
from math import comb
from random import Random

from league.pairing.annealing import MeetingCounts, accepts
from league.pairing.limits import MAX_PLAYERS, Impossible, check_field, check_rounds
from league.pairing.seating import Seating, meetings

_STEPS_PER_SEAT = 400
_MAX_STEPS = 120_000
_HEAT = 0.4


def mixed_tables(
    players: Sequence[int],
    *,
    seed: int,
    rounds: int,
    size: int = 4,
    history: Sequence[Seating] = (),
    apart: Collection[int] = (),
) -> list[Seating]:
    """Draw rounds at even tables of up to `size`. Nobody sits out, so tables of two may need a three."""
    check_field(players, "The draw game", most=MAX_PLAYERS)
    check_rounds(rounds)
    if not 2 <= size <= 4:
        raise Impossible(f"A table of the draw game seats 2, 3 or 4 players, not {size}.")
    random = Random(seed)
    count = len(players)
    table_count = min(-(-count // size), count // 2)
    orders = [random.sample(range(count), count) for _ in range(rounds)]
    draw = [[order[start::table_count] for start in range(table_count)] for order in orders]
    coming = rounds * sum(comb(len(table), 2) for table in draw[0])
    tally = MeetingCounts(players, meetings(history), coming, apart)
    for table in (table for tables in draw for table in tables):
        for one, other in combinations(table, 2):
            tally.add(one, other)
    if table_count > 1:
        _spread(draw, tally, min(_MAX_STEPS, _STEPS_PER_SEAT * rounds * count), random)
    return [Seating(tuple(tuple(players[index] for index in table) for table in tables)) for tables in draw]


def _spread(draw: list[list[list[int]]], tally: MeetingCounts, steps: int, random: Random) -> None:
    for step in range(steps):
        tables = random.choice(draw)
        here, there = random.choice(tables), random.choice(tables)
        if here is there:
            continue
        one, other = here.pop(random.randrange(len(here))), there.pop(random.randrange(len(there)))
        if accepts(tally.swap_cost(one, here, other, there), _HEAT * (1 - step / steps), random):
            tally.swap(one, here, other, there)
            one, other = other, one
        here.append(one)
        there.append(other)
