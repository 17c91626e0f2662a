"""Give each match a numbered table, and a turn when tables are short."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from types import MappingProxyType
from typing import NamedTuple

from league.pairing.limits import Impossible
from league.pairing.seating import Seating


class TableTurn(NamedTuple):
    table: int
    turn: int


def place_tables(
    seating: Seating,
    *,
    table_count: int | None = None,
    fixed: Mapping[int, int] = MappingProxyType({}),
    first_table: int = 1,
) -> list[TableTurn]:
    """Where and when each of the seating's tables plays, in the seating's order.

    An entrant in `fixed` keeps that table number, even one outside the range; when two meet, they take
    the lower, and the other stays free if there is room. Matches that need the same table take turns at it.
    """
    if table_count is None:
        table_count = len(seating.tables)
    elif table_count < 1:
        raise Impossible(f"A round needs at least 1 table, not {table_count}.")
    turns: Counter[int] = Counter()
    kept: dict[int, TableTurn] = {}
    for index, table in enumerate(seating.tables):
        if numbers := [fixed[entrant] for entrant in table if entrant in fixed]:
            number = min(numbers)
            turns[number] += 1
            kept[index] = TableTurn(number, turns[number])
    hall: Sequence[int] = range(first_table, first_table + table_count)
    if left := {fixed[one] for index in kept for one in seating.tables[index] if one in fixed} - turns.keys():
        others = [number for number in hall if number not in left and number not in turns]
        wanted = len(seating.tables) - len(kept)
        hall = others if len(others) >= wanted else hall
    free = (TableTurn(number, turn) for turn in count(1) for number in hall if turn > turns[number])
    return [kept.get(index) or next(free) for index in range(len(seating.tables))]
