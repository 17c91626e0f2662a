"""Share out being listed first, which is sitting North-South."""

from collections import Counter
from collections.abc import Iterable, Sequence

from league.pairing.seating import Seating


def balance_sides(seatings: Iterable[Seating], history: Sequence[Seating]) -> list[Seating]:
    """Turn each match so that a return swaps sides, or else the team less often first goes first."""
    lead: Counter[int] = Counter()
    listed: Counter[tuple[int, ...]] = Counter()

    def note(table: tuple[int, ...]) -> tuple[int, ...]:
        listed[table] += 1
        lead[table[0]] += 1
        lead[table[-1]] -= 1
        return table

    def turned(table: tuple[int, ...]) -> tuple[int, ...]:
        return min(table, table[::-1], key=lambda way: (listed[way], lead[way[0]]))

    for seating in history:
        for table in seating.tables:
            note(table)
    return [Seating(tuple(note(turned(table)) for table in one.tables), one.out) for one in seatings]
