"""One round's seating, and counts of who has met whom over several."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Seating:
    """One round's tables. Each is two teams, four players N E S W, or two to four draw-game players."""

    tables: tuple[tuple[int, ...], ...]
    out: tuple[int, ...] = ()


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def _tables(seatings: Iterable[Seating]) -> list[tuple[int, ...]]:
    return [table for seating in seatings for table in seating.tables]


def meetings(seatings: Iterable[Seating]) -> Counter[Pair]:
    return Counter(two for table in _tables(seatings) for two in combinations(sorted(table), 2))


def partnerships(seatings: Iterable[Seating]) -> Counter[Pair]:
    fours = [table for table in _tables(seatings) if len(table) == 4]
    return Counter(pair(table[seat], table[seat + 2]) for table in fours for seat in (0, 1))


def oppositions(seatings: Iterable[Seating]) -> Counter[Pair]:
    """How often each two players sat on opposite sides of a partnership game."""
    fours = [table for table in _tables(seatings) if len(table) == 4]
    return Counter(pair(table[seat], table[seat - 1]) for table in fours for seat in range(4))


def rests(seatings: Iterable[Seating]) -> Counter[int]:
    return Counter(entrant for seating in seatings for entrant in seating.out)


def appearances(seatings: Iterable[Seating]) -> Counter[int]:
    return Counter(entrant for table in _tables(seatings) for entrant in table)
