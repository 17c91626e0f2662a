"""An event's standings: counted from its results, unless they are stored under its revision."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Subquery, Sum

from league.models import Adjustment, Draw, Event, Stage, StoredStandings
from league.models.entrants import entrant_name
from league.pairing import final_places
from league.queries.edition_cache import once_an_edition
from league.queries.rounds.brackets import bracket_of
from league.queries.rounds.fixtures import Counted, Fixture, bracket_winners, count_results, event_fixtures
from league.queries.standings.places import Finish, overall_places
from league.queries.standings.tables import (
    LAYOUT,
    TIED,
    TOO_FEW_GAMES,
    Standings,
    StandingsRow,
    StandingsTable,
    pool_name,
    unpack,
)
from league.ranking import RULING, Criterion, Ledger, Standing, by_average, rank, ranks_by_average, read_order

_REASONS = {RULING: "Director’s ruling", TOO_FEW_GAMES: "Too few games"}


class _Entrant(NamedTuple):
    name: str
    withdrawn: bool
    number: int | None


class _Entry(NamedTuple):
    entrant: int
    seed: int
    pool: int | None
    voided: bool
    adjusted: int


def standings(event: Event) -> Standings:
    """The event's standings, never stale: where the stored ones are behind, they are counted here."""
    stored: StoredStandings | None = getattr(event, "stored_standings", None)
    if stored and stored.revision == event.revision and stored.content["layout"] == LAYOUT:
        return unpack(stored.content)
    return _counted_once(event)


def count_standings(event: Event) -> Standings:
    """Count an event's standings from scratch, in three queries."""
    entrants, entries = _entrants(event)
    matches = event_fixtures(event)
    stages, rulings, being_drawn = _stages(event)
    tables: list[StandingsTable] = []
    everything: list[Counted] = []
    for stage in stages:
        field, played = entries[stage.pk], matches[stage.pk]
        counted = count_results(stage, played)
        everything += counted
        # A draw published between the queries above leaves matches with no field, until the next revision.
        if not played or (stage.is_bracket and not field):
            if stage is stages[0]:
                rows = _ranked(event, list(entrants), [], [], entrants)
                tables.append(StandingsTable(stage.pk, None, stage.name, False, rows))
        elif stage.is_bracket:
            rows = _bracket_rows(event, stage, field, played, counted, entrants)
            over = all(match.decided for match in played)
            tables.append(StandingsTable(stage.pk, None, stage.name, over, rows, is_bracket=True))
        else:
            drawn = max(match.round for match in played) >= (stage.rounds_due(len(field)) or 0)
            waiting = {match.pool for match in played if not match.decided}
            for pool, rows in _pool_rows(event, field, counted, rulings[stage.pk], entrants).items():
                over = drawn and pool not in waiting and stage.pk not in being_drawn and not event.still_open
                tables.append(
                    StandingsTable(stage.pk, pool, pool_name(pool) if pool else stage.name, over, rows)
                )
    adjusted = _adjusted(entry for field in entries.values() for entry in field)
    overall = _overall(event, stages, tables, everything, entrants, adjusted)
    built = Standings(event.revision, False, overall, tables)
    return replace(
        built,
        finished=bool(stages) and all(built.is_over(stage.pk) for stage in stages),
        is_adjusted=bool(adjusted),
        has_cuts=any(stage.source_id for stage in stages),
        has_long_matches=any(match.best_of > 1 for played in matches.values() for match in played),
    )


_counted_once = once_an_edition(count_standings)


def _entrants(event: Event) -> tuple[dict[int, _Entrant], defaultdict[int, list[_Entry]]]:
    added = Adjustment.objects.filter(
        entrant=OuterRef("pk"), stage=OuterRef("stage_entries__stage")
    ).order_by()
    rows = event.entrants.values_list(
        "id",
        entrant_name(),
        "withdrawn",
        "number",
        "stage_entries__stage_id",
        "stage_entries__seed",
        "stage_entries__pool",
        "stage_entries__voided",
        Subquery(added.values("entrant").annotate(points=Sum("points")).values("points")),
    )
    entrants: dict[int, _Entrant] = {}
    entries: defaultdict[int, list[_Entry]] = defaultdict(list)
    for pk, name, withdrawn, number, stage, seed, pool, voided, points in sorted(
        rows, key=lambda row: row[1].casefold()
    ):
        entrants[pk] = _Entrant(name, withdrawn, number)
        if stage:
            entries[stage].append(_Entry(pk, seed, pool, voided, points or 0))
    return entrants, entries


def _adjusted(field: Iterable[_Entry]) -> Counter[int]:
    points: Counter[int] = Counter()
    for entry in filter(lambda entry: entry.adjusted, field):
        points[entry.entrant] += entry.adjusted
    return points


def _stages(event: Event) -> tuple[list[Stage], defaultdict[int, list[list[int]]], set[int]]:
    """The stages, the tie rulings of each, and the ids of those with a draw not yet published."""
    rows: Iterable[Any] = event.stages.annotate(
        ruling=F("tie_rulings__entrants"),
        being_drawn=Exists(Draw.objects.filter(stage=OuterRef("pk"), status__in=Draw.OPEN)),
    ).order_by("number", "tie_rulings__id")
    rulings: defaultdict[int, list[list[int]]] = defaultdict(list)
    for row in rows:
        if row.ruling:
            rulings[row.pk].append(row.ruling)
    stages: dict[int, Stage] = {row.pk: row for row in rows}
    return list(stages.values()), rulings, {row.pk for row in rows if row.being_drawn}


def _pool_rows(
    event: Event,
    field: Sequence[_Entry],
    counted: Sequence[Counted],
    rulings: list[list[int]],
    entrants: Mapping[int, _Entrant],
) -> dict[int | None, list[StandingsRow]]:
    members: dict[int | None, list[int]] = {}
    for entry in sorted(field, key=lambda entry: entry.pool or 0):
        members.setdefault(entry.pool, []).extend([] if entry.voided else [entry.entrant])
    by_pool: defaultdict[int | None, list[Counted]] = defaultdict(list)
    for one in counted:
        by_pool[one.pool].append(one)
    adjusted = _adjusted(field)
    rows = {
        pool: _ranked(event, members[pool], by_pool[pool], rulings, entrants, adjusted) for pool in members
    }
    if len(rows) == 1:
        return rows
    # A bye's score would flatter the smaller pools.
    games = [one.result for one in counted if len(one.result.sides) > 1]
    merit = rank(
        (entry.entrant for entry in field),
        games,
        by_average(read_order(event.order)),
        cap=event.cap,
        adjusted=adjusted,
    )
    across = {standing.entrant: standing.place for standing in merit}
    return {pool: [row._replace(across=across[row.entrant]) for row in rows[pool]] for pool in rows}


def _ranked(
    event: Event,
    field: list[int],
    counted: Sequence[Counted],
    rulings: list[list[int]],
    entrants: Mapping[int, _Entrant],
    adjusted: Mapping[int, int] | None = None,
) -> list[StandingsRow]:
    """Rank a group. Where an average leads, those with under half the most matches come last."""
    order = read_order(event.order)
    results = [one.result for one in counted]
    groups = [field]
    if ranks_by_average(order):
        played = Counter(entrant for result in results for side in result.sides for entrant in side)
        least = max(played.values(), default=0) / 2
        groups = [[one for one in field if (played[one] < least) == few] for few in (False, True)]
    rows: list[StandingsRow] = []
    for few, group in enumerate(filter(None, groups)):
        ahead = len(rows)
        for standing in rank(group, results, order, cap=event.cap, settled=rulings, adjusted=adjusted):
            reason = TOO_FEW_GAMES if few and standing.record.played else standing.decided_by
            placed = replace(standing, place=standing.place + ahead, decided_by=reason) if few else standing
            rows.append(_row(placed, entrants[standing.entrant], _note(placed, order[0])))
    return rows


def _bracket_rows(
    event: Event,
    stage: Stage,
    field: Sequence[_Entry],
    matches: Sequence[Fixture],
    counted: Sequence[Counted],
    entrants: Mapping[int, _Entrant],
) -> list[StandingsRow]:
    seeds = [entry.entrant for entry in sorted(field, key=lambda entry: entry.seed)]
    places = final_places(bracket_of(stage, len(seeds)), seeds, bracket_winners(matches))
    return _placed(event, places, counted, entrants, {})


def _overall(
    event: Event,
    stages: Sequence[Stage],
    tables: Sequence[StandingsTable],
    counted: Sequence[Counted],
    entrants: Mapping[int, _Entrant],
    adjusted: Mapping[int, int],
) -> list[StandingsRow]:
    if len(tables) == 1:
        rows = tables[0].rows
    else:
        finishes: defaultdict[int, dict[int, Finish]] = defaultdict(dict)
        for table in tables:
            finishes[table.stage] |= {row.entrant: Finish(row.place, row.across) for row in table.rows}
        reached = {row.entrant: table.title for table in tables for row in table.rows}
        rows = _placed(event, overall_places(stages, finishes), counted, entrants, reached, adjusted)
    placed = {row.entrant for row in rows}
    # Those whose games were voided, or who are in no draw yet.
    rest = {entrant: len(rows) + 1 for entrant in entrants if entrant not in placed}
    return rows + _placed(event, rest, [], entrants, {}) if rest else rows


def _placed(
    event: Event,
    places: Mapping[int, int],
    counted: Iterable[Counted],
    entrants: Mapping[int, _Entrant],
    notes: Mapping[int, str],
    adjusted: Mapping[int, int] | None = None,
) -> list[StandingsRow]:
    records = Ledger((one.result for one in counted), event.cap, adjusted).records
    sharing = Counter(places.values())
    return [
        _row(Standing(pk, place, records[pk], None, sharing[place] > 1), entrants[pk], notes.get(pk, ""))
        for pk, place in places.items()
    ]


def _note(standing: Standing[int], first: Criterion) -> str:
    reason = standing.decided_by
    if reason in _REASONS:
        return _REASONS[reason]
    if standing.shared:
        return TIED if standing.record.played else ""
    return Criterion(reason).label.capitalize() if reason and reason != first else ""


def _row(standing: Standing[int], entrant: _Entrant, note: str) -> StandingsRow:
    record = standing.record
    games = record.games or 1
    return StandingsRow(
        standing.place,
        standing.entrant,
        entrant.name,
        entrant.withdrawn,
        standing.shared,
        standing.decided_by,
        note,
        record.played,
        record.wins,
        record.draws,
        record.losses,
        record.scored,
        record.conceded,
        record.diff,
        record.half_wins / (2 * record.played or 1),
        record.scored / games,
        record.conceded / games,
        float(record.schedule),
        record.game_wins,
        record.diff / games,
        number=entrant.number,
    )
