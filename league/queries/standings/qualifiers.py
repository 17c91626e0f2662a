"""Who goes on to a stage from the one before it."""

from dataclasses import dataclass

from league.models import Stage, StageEntry
from league.queries.standings.event import Standings, StandingsRow, StandingsTable


@dataclass(frozen=True)
class Tie:
    table: StandingsTable
    rows: list[StandingsRow]


@dataclass(frozen=True)
class Cut:
    pools: list[list[StandingsRow]]  # Those who go on from each of the source's tables, best first.
    tie: Tie | None  # One that must be settled first, because only some of those in it go on.

    @property
    def entrants(self) -> set[int]:
        return {row.entrant for pool in self.pools for row in pool}


def find_cut(stage: Stage, built: Standings) -> Cut:
    """Find who qualifies. The next in line replaces a withdrawal; those in a parallel stage stay there."""
    alongside = StageEntry.objects.filter(stage__source=stage.source_id).exclude(stage=stage)
    elsewhere = {
        entrant: (first, last)
        for entrant, first, last in alongside.values_list(
            "entrant_id", "stage__from_place", "stage__to_place"
        )
    }
    above = {places for places in elsewhere.values() if places[0] < stage.from_place}
    all_above_drawn = sum((last or first) - first + 1 for first, last in above) == stage.from_place - 1

    def standing(row: StandingsRow) -> int:
        """Where a row stands: above the cut for good, still to be placed, or below it for good."""
        return 0 if row.entrant not in elsewhere else -1 if elsewhere[row.entrant] in above else 1

    pools, ties = [], []
    for table in built.of(stage.source_id):
        rows = sorted((row for row in table.rows if not row.withdrawn or standing(row)), key=standing)
        start = sum(standing(row) < 0 for row in rows) if all_above_drawn else stage.from_place - 1
        end = start + stage.to_place - stage.from_place + 1 if stage.to_place else len(rows)
        pools.append([row for row in rows[start:end] if not standing(row)])
        for edge in (start, end):
            either_side = {row.entrant for row in rows[max(edge - 1, 0) : edge + 1] if not standing(row)}
            ties += [
                Tie(table, tie)
                for tie in table.ties
                if len(either_side) == 2 and edge and either_side <= {row.entrant for row in tie}
            ]
    return Cut(pools, next(iter(ties), None))
