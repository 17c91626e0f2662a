"""The matches that are called to tables: those at one now, and the rest in order of their claim."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from league.models import Club, Event, Match, Outcome, Seat, SheetVersion, Stage
from league.pairing import Seed
from league.pairing.calling import Due, ways_to_go
from league.queries.live.pads import is_decided
from league.queries.prepared import prepared
from league.queries.rounds.brackets import bracket_of
from league.queries.rounds.halls import tables_to_call

# The games that a match between even sides takes on average, by the most that it can.
EXPECTED_GAMES = {1: 1.0, 3: 2.5, 5: 4.125}
_NO_PLAY = 0.01  # A forecast needs every match to have some length.


@dataclass(slots=True, kw_only=True)
class Queued(Due):
    table: int | None
    table_chosen: bool
    called_at: datetime.datetime | None
    held: bool
    seated: bool
    walkover: bool  # Its one side has withdrawn, so whoever comes to it wins by forfeit.
    pinned: bool  # It wants one table, so it is served before those that can take any.
    feeders: Sequence[int | None]  # For each side, the id of the match that has yet to fill it.
    day: datetime.date
    time: datetime.time | None


class CallQueue(NamedTuple):
    called: list[Queued]  # The earliest call first.
    waiting: list[Queued]  # The longest way to go first.
    handed_in: set[int]  # The ids of those that are over, and wait only to be agreed.


_TO_PLAY = Match.objects.published().filter(on_call=True, outcome=Outcome.NOT_PLAYED)


@prepared
def _to_play(event: int) -> QuerySet[Match, Any]:
    return (
        _TO_PLAY.filter(round__stage__event=event)
        .order_by("round__number", "id")
        .values_list(
            *("id", "node", "table", "table_chosen", "held", "called_at", "ended_at", "date", "time"),
            *("round__stage_id", "round__best_of", "round__date", "round__time"),
            named=True,
        )
    )


@prepared
def _seats(event: int) -> QuerySet[Seat, Any]:
    return (
        Seat.objects.filter(side__match__in=_TO_PLAY.filter(round__stage__event=event))
        .order_by()
        .values_list(
            *("side__match_id", "side__index", "entrant_id", "player_id"),
            *("entrant__fixed_table", "entrant__withdrawn"),
        )
    )


@prepared
def _sheets(event: int) -> QuerySet[SheetVersion, Any]:
    return (
        SheetVersion.objects.filter(game__match__in=_TO_PLAY.filter(round__stage__event=event))
        .exclude(status=SheetVersion.Status.DRAFT)
        .order_by("number")
        .values_list(
            "game__match_id", "game__match__round__best_of", "game__number", "status", "outcome", "winner"
        )
    )


@prepared
def _sized_stages(event: int) -> QuerySet[Any]:
    return Stage.objects.filter(event=event).annotate(size=Count("entries"))


def read_queue(event: Event) -> CallQueue | None:
    """Return an event's queue in three or four queries, or None after one if it has no match on call."""
    rows = _to_play(event.pk)
    if not rows:
        return None
    handed_in = {row.id for row in rows if row.ended_at}
    stages: dict[int, Stage] = {}
    sizes = {}
    for stage in _sized_stages(event.pk):
        stage.event = event
        stages[stage.pk], sizes[stage.pk] = stage, stage.size
    people: defaultdict[int, set[Hashable]] = defaultdict(set)
    sides: defaultdict[int, set[int]] = defaultdict(set)
    fixed: defaultdict[int, set[int]] = defaultdict(set)
    deserted: set[int] = set()
    for match, side, entrant, player, table, withdrawn in _seats(event.pk):
        sides[match].add(side)
        people[match].add(("entrant", entrant))
        if player:
            people[match].add(("player", player))
        if table:
            fixed[match].add(table)
        if withdrawn:
            deserted.add(match)

    kept = {table for tables in fixed.values() for table in tables}
    if not all(sizes.values()):  # Its owner may be in a stage that is yet to be drawn.
        kept.update(
            filter(None, event.entrants.filter(withdrawn=False).values_list("fixed_table", flat=True))
        )
    # No more tables than this are ever wanted, however large the hall.
    enough = len(rows) + len(kept) + len(event.closed_tables)
    halls, feeders, spare_finals = {}, {}, set()
    for pk in {row.round__stage_id for row in rows}:
        halls[pk] = _open_tables(tables_to_call(stages[pk], stages, enough), event.closed_tables, kept)
        if stages[pk].is_bracket:
            ids = {row.node: row.id for row in rows if row.round__stage_id == pk}
            for node in (node for node in bracket_of(stages[pk], sizes[pk]).nodes if node.key in ids):
                sources = (None if isinstance(one, Seed) else ids.get(one.key) for one in node.sources)
                feeders[ids[node.key]] = tuple(sources)
                spare_finals |= {ids[node.key]} if node.if_needed else set()

    def queued(row: Any) -> Queued:
        stage, seated = stages[row.round__stage_id], len(sides[row.id]) > 1
        hall, own = halls[stage.pk], row.table if row.table_chosen else min(fixed[row.id], default=None)
        tables = hall if own is None else [] if own in event.closed_tables else [own]
        unsure = row.id in spare_finals and not seated
        walkover = row.id in deserted and not seated
        return Queued(
            id=row.id,
            people=frozenset(people[row.id]),
            tables=tables,
            after=tuple({one for one in feeders.get(row.id, ()) if one} - handed_in),
            games=_NO_PLAY if walkover else EXPECTED_GAMES[row.round__best_of] * (0.5 if unsure else 1),
            limit=stage.minutes,
            table=row.table,
            table_chosen=row.table_chosen,
            called_at=row.called_at,
            held=row.held,
            seated=seated,
            walkover=walkover,
            pinned=own is not None,
            feeders=feeders.get(row.id, ()),
            day=row.date or row.round__date or event.date,
            time=row.time or row.round__time or event.time,
        )

    matches = [queued(row) for row in rows if row.id not in handed_in]
    ways = ways_to_go(matches)
    return CallQueue(
        sorted((one for one in matches if one.called_at), key=lambda one: (one.called_at, one.id)),
        sorted(
            (one for one in matches if not one.called_at), key=lambda one: (not one.pinned, -ways[one.id])
        ),
        handed_in,
    )


def played_out(event: Event, handed_in: Collection[int]) -> set[int]:
    """Return the ids of the matches on call that have all the sheets they need, though not all count yet.

    One of `handed_in` stays so while its sheet is taken back to be corrected, but not once it is cleared.
    """
    latest: defaultdict[tuple[int, int], dict[int, tuple[str, int | None]]] = defaultdict(dict)
    for match, best_of, game, status, outcome, winner in _sheets(event.pk):
        if status != SheetVersion.Status.REPLACED or match in handed_in:
            latest[match, best_of][game] = outcome, winner
    return {
        match
        for (match, best_of), games in latest.items()
        if is_decided(
            [winner for outcome, winner in games.values() if outcome != Outcome.NOT_PLAYED], best_of
        )
    }


def last_day_called(event: Event, days: Collection[datetime.date]) -> datetime.date:
    """Return the last of the days whose matches may be at tables now. An event's first day always may."""
    return max(event.date, Club.load().today()) if any(day > event.date for day in days) else event.date


def _open_tables(hall: Sequence[int], closed: Collection[int], kept: Collection[int]) -> list[int]:
    """Return the tables for a match with none of its own. A fixed one is lent only if there is no other."""
    open_ = [table for table in hall if table not in closed]
    return [table for table in open_ if table not in kept] or open_
