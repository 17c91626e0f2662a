"""An event's standings: counted from its results, and stored under its revision."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.db import DatabaseError

from league.models import Event, Stage, StoredStandings, TieRuling
from league.queries.results import StageResults, event_results
from league.ranking import RULING, Criterion, Standing, rank, read_order

# Raise this when the stored shape or the counting changes, and what was stored is built again.
LAYOUT = 1


class Row(NamedTuple):
    place: int
    entrant: int
    name: str
    withdrawn: bool
    shared: bool
    decided_by: str | None
    note: str  # What decided a tie, in words.
    played: int
    wins: int
    draws: int
    losses: int
    scored: int
    conceded: int
    diff: int
    share: float
    avg_for: float
    avg_against: float
    schedule: float


@dataclass(frozen=True)
class Table:
    stage: int
    pool: int | None
    title: str
    finished: bool
    rows: list[Row]

    @property
    def ties(self) -> list[list[Row]]:
        """Each group that has played, and shares a place."""
        shared = (row for row in self.rows if row.shared and row.played)
        return [list(group) for _, group in groupby(shared, key=lambda row: row.place)]


@dataclass(frozen=True)
class Standings:
    revision: int
    finished: bool
    rows: list[Row]  # Everyone's place in the whole event.
    tables: list[Table]  # Each stage, or each pool of it.


class _Entrant(NamedTuple):
    name: str
    withdrawn: bool


def standings(event: Event, *, builder: str = "web") -> Standings:
    """Never stale: whoever finds the stored standings behind builds them, and waits for no worker."""
    stored: StoredStandings | None = getattr(event, "stored_standings", None)
    if stored and stored.revision == event.revision and stored.content["layout"] == LAYOUT:
        return _unpack(stored.revision, stored.content)
    built = count_standings(event)
    fields = {"revision": built.revision, "content": _pack(built), "built_by": builder}
    try:
        if stored:
            StoredStandings.objects.filter(event=event, revision__lte=built.revision).update(**fields)
        else:
            StoredStandings.objects.bulk_create(
                [StoredStandings(event_id=event.pk, **fields)], ignore_conflicts=True
            )
    except DatabaseError:
        pass  # A full disk must not stop the room from reading the standings.
    return built


def count_standings(event: Event) -> Standings:
    """From scratch."""
    entrants, fields = _entrants(event)
    results = event_results(event)
    rulings: defaultdict[int, list[list[int]]] = defaultdict(list)
    settled = TieRuling.objects.filter(stage__event=event).order_by("id")
    for stage_id, order in settled.values_list("stage_id", "entrants"):
        rulings[stage_id].append(order)

    stages = list(event.stages.all())
    tables = []
    for stage in stages:
        pools = fields.get(stage.pk) or ({None: list(entrants)} if stage is stages[0] else {})
        for pool in sorted(pools, key=lambda pool: pool or 0):
            tables.append(
                _table(event, stage, pool, pools[pool], entrants, results[stage.pk], rulings[stage.pk])
            )
    finished = bool(tables) and all(table.finished for table in tables)
    return Standings(event.revision, finished, tables[0].rows if tables else [], tables)


def pool_name(pool: int) -> str:
    return f"Pool {chr(ord('A') + pool - 1)}" if pool <= 26 else f"Pool {pool}"


def _entrants(event: Event) -> tuple[dict[int, _Entrant], dict[int, dict[int | None, list[int]]]]:
    """Everyone by name, and each drawn stage's field by pool."""
    rows = event.entrants.values_list(
        "id",
        "team__name",
        "player__public_name",
        "withdrawn",
        "stage_entries__stage_id",
        "stage_entries__pool",
        "stage_entries__voided",
    )
    entrants: dict[int, _Entrant] = {}
    fields: dict[int, dict[int | None, list[int]]] = {}
    for pk, team, player, withdrawn, stage, pool, voided in sorted(
        rows, key=lambda row: (row[1] or row[2]).casefold()
    ):
        entrants[pk] = _Entrant(team or player, withdrawn)
        if stage and not voided:
            fields.setdefault(stage, {}).setdefault(pool, []).append(pk)
    return entrants, fields


def _table(
    event: Event,
    stage: Stage,
    pool: int | None,
    field: list[int],
    entrants: dict[int, _Entrant],
    results: StageResults,
    rulings: list[list[int]],
) -> Table:
    order = read_order(event.order)
    members = set(field)
    counted = [
        one.result for one in results.counted if any(members.intersection(side) for side in one.result.sides)
    ]
    ranked = rank(field, counted, order, cap=event.cap, settled=rulings)
    return Table(
        stage=stage.pk,
        pool=pool,
        title=pool_name(pool) if pool else stage.name,
        finished=results.rounds > 0 and not results.unplayed,
        rows=[_row(standing, entrants[standing.entrant], order[0]) for standing in ranked],
    )


def _row(standing: Standing[int], entrant: _Entrant, first: Criterion) -> Row:
    record, decided_by = standing.record, standing.decided_by
    if standing.shared:
        note = "Tied" if record.played else ""
    elif decided_by == RULING:
        note = "Director’s ruling"
    else:
        note = Criterion(decided_by).label.capitalize() if decided_by and decided_by != first else ""
    return Row(
        standing.place,
        standing.entrant,
        entrant.name,
        entrant.withdrawn,
        standing.shared,
        decided_by,
        note,
        record.played,
        record.wins,
        record.draws,
        record.losses,
        record.scored,
        record.conceded,
        record.diff,
        float(record.share),
        float(record.avg_for),
        float(record.avg_against),
        float(record.schedule),
    )


def _pack(built: Standings) -> dict[str, Any]:
    tables = [vars(table) for table in built.tables]
    return {"layout": LAYOUT, "finished": built.finished, "rows": built.rows, "tables": tables}


def _unpack(revision: int, content: dict[str, Any]) -> Standings:
    tables = [Table(**{**table, "rows": list(map(Row._make, table["rows"]))}) for table in content["tables"]]
    return Standings(revision, content["finished"], list(map(Row._make, content["rows"])), tables)
