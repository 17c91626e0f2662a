"""Which of the hall's tables a stage plays at, and keeping those who cannot move at their own."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count

from django.db.models import Count

from league.errors import Refused
from league.limits import MAX_ENTRANTS
from league.models import Match, Outcome, Round, Seat, Stage
from league.pairing import Seating, TableTurn, place_tables
from league.queries.rounds.underway import begun


def tables_of(stage: Stage) -> Sequence[int]:
    """A stage's table numbers. Stages with one source are played side by side, and divide its tables."""
    event = stage.event
    if stage.at_homes:  # The numbers only put its matches in order, and there is no hall to run short.
        return range(1, MAX_ENTRANTS)
    if stage.source is None:
        return range(stage.first_table, stage.first_table + (event.table_count or MAX_ENTRANTS))
    stage.source.event = event
    free = list(tables_of(stage.source))
    alongside = list(stage.source.followers.order_by("from_place"))
    sizes = [len(free)]
    if len(alongside) > 1:
        # Whoever stays at one table needs it whichever stage they go on to.
        kept = set(event.entrants.filter(withdrawn=False).values_list("fixed_table", flat=True))
        spare = [table for table in free if table not in kept]
        free = spare if len(spare) >= len(alongside) else free
        pools = stage.source.entries.order_by().values_list("pool").annotate(size=Count("pk"))
        sizes = [_tables_needed(one, [size for _, size in pools]) for one in alongside]
        while sum(sizes) > max(len(free), len(sizes)):
            sizes[sizes.index(max(sizes))] -= 1
    shares = {}
    for one, size in zip(alongside, sizes, strict=True):
        free = [table for table in free if table >= one.first_table]
        shares[one.pk], free = free[:size], free[size:]
    if not shares[stage.pk]:
        raise Refused(
            f"No table is left for {stage}, since stages played side by side cannot share one. "
            "Raise the number of tables in the event’s settings, or lower this stage’s first table."
        )
    return shares[stage.pk]


def place_round(seating: Seating, tables: Sequence[int], fixed: Mapping[int, int]) -> list[TableTurn]:
    """Give a round's matches their tables and turns, where the table numbers may have gaps."""
    numbers = [*tables, *(table for table in fixed.values() if table not in tables)]
    slots = {entrant: numbers.index(table) for entrant, table in fixed.items()}
    places = place_tables(seating, table_count=len(tables), fixed=slots, first_table=0)
    return [TableTurn(numbers[slot], turn) for slot, turn in places]


def first_free(tables: Sequence[int], taken: Collection[tuple[int | None, int]]) -> TableTurn:
    return next(TableTurn(table, turn) for turn in count(1) for table in tables if (table, turn) not in taken)


def _tables_needed(stage: Stage, pools: Collection[int]) -> int:
    entrants = sum(max(0, min(size, stage.to_place or size) - stage.from_place + 1) for size in pools)
    return max(1, (entrants + (stage.wild_cards or 0)) // 2)


def keep_fixed_tables(stage: Stage) -> None:
    """Bring each match still to be played to the table of anyone in it who stays at one."""
    matches = Match.objects.filter(round__stage=stage).exclude(round__status=Round.Status.SET_ASIDE)
    seats = Seat.objects.filter(side__match__in=matches, entrant__fixed_table__isnull=False).order_by()
    own: defaultdict[int, set[int]] = defaultdict(set)
    for match_id, table in seats.values_list("side__match_id", "entrant__fixed_table"):
        own[match_id].add(table or 0)
    if not own:
        return
    wanted = {match_id: min(tables) for match_id, tables in own.items()}
    started = set(begun(matches).values_list("pk", flat=True))
    rounds: defaultdict[int, list[Match]] = defaultdict(list)
    for match in matches.exclude(table=None):
        rounds[match.round_id].append(match)

    def free_to_move(match: Match) -> bool:
        settled = match.pk in started or match.outcome != Outcome.NOT_PLAYED
        return not settled and wanted.get(match.pk) != match.table

    for tables in rounds.values():
        for match in tables:
            if match.pk not in wanted or not free_to_move(match):
                continue
            there = {other.turn: other for other in tables if other.table == wanted[match.pk]}
            turn = next(turn for turn in count(1) if turn not in there or free_to_move(there[turn]))
            if other := there.get(turn):
                other.table, other.turn = match.table, match.turn
                other.save(update_fields=["table", "turn"])
            match.table, match.turn = wanted[match.pk], turn
            match.save(update_fields=["table", "turn"])
        # Where two who stay put meet, one has left a table behind.
        left = {table for match in tables for table in own.get(match.pk, ()) if table != wanted[match.pk]}
        for match in tables:
            if match.table in left and free_to_move(match) and not match.table_chosen:
                taken = left | {other.table for other in tables if other.turn == match.turn}
                if spare := next((table for table in tables_of(stage) if table not in taken), None):
                    match.table = spare
                    match.save(update_fields=["table"])
