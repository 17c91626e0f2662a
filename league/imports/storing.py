"""Writing planned events in bulk, since on SQLite nobody else can save until this is done."""

from collections import Counter
from collections.abc import Iterable, Sequence

from league.imports.planning.event_draft import EventDraft
from league.imports.planning.names import Pair, lineup
from league.models import (
    Entrant,
    Event,
    Game,
    Match,
    Outcome,
    Round,
    Seat,
    SheetVersion,
    Side,
    StageEntry,
)
from league.queries.rounds.brackets import bracket_of
from league.queries.rounds.underway import stage_matches
from league.services.bulk_insert import insert_rows
from league.services.rounds.draws import discard_open_draws
from league.services.rounds.settling import settle_matches
from league.services.rounds.storing import store_bracket, store_seats
from league.services.sheets.versions import store_hands
from league.services.validation import free_slug


def store_nights(nights: Sequence[EventDraft]) -> None:
    """Call with the club locked, and each of these events that exists. Their members must be saved."""
    new_brackets = [
        night for night in nights if any(table.match.node and not table.match.pk for table in night.tables)
    ]
    # Elsewhere a new match is stored with its result.
    unsettled = [
        night
        for night in nights
        if night.event.pk or night in new_brackets or any(one.withdrawn for one in night.entrants.values())
    ]
    for night in nights:
        _store_event(night)
    Entrant.objects.bulk_create(entrant for night in nights for entrant in _new_entrants(night))
    StageEntry.objects.bulk_create(entry for night in nights for entry in _new_entries(night))
    Round.objects.bulk_create(one for night in nights for one in night.rounds.values() if one.pk is None)
    _store_matches(nights)
    for night in new_brackets:
        _store_brackets(night)
    _store_versions(nights)
    for night in unsettled:
        _settle(night)


def _store_event(night: EventDraft) -> None:
    event = night.event
    if event.pk is None:
        event.slug = free_slug(Event, f"{event.name} {event.date}")
        event.save()
    elif night.taken_over or any(entrant.pk is None for entrant in night.entrants.values()):
        discard_open_draws(event)
    for stage in night.stages.values():
        if stage.pk is None or stage in night.taken_over:
            stage.save()


def _new_entrants(night: EventDraft) -> Iterable[Entrant]:
    for member, entrant in night.entrants.items():
        if entrant.pk is None:
            if isinstance(member, Pair):
                entrant.team = member.row
                entrant.first_player, entrant.second_player = lineup(member.people)
            else:
                entrant.player = member.row
            yield entrant


def _new_entries(night: EventDraft) -> Iterable[StageEntry]:
    last_seed: Counter[int] = Counter()
    for (stage, _), entry in night.entries.items():
        if entry.pk is None:
            entry.seed = last_seed[stage] + 1
            yield entry
        last_seed[stage] = max(last_seed[stage], entry.seed)


def _store_matches(nights: Sequence[EventDraft]) -> None:
    new = [(night, one) for night in nights for one in night.tables if not (one.match.pk or one.match.node)]
    for _, table in new:
        if table.match.outcome != Outcome.BYE:
            table.match.outcome, table.match.winner, table.match.results = table.decision()
    if not (matches := Match.objects.bulk_create(table.match for _, table in new)):
        return
    sides = ((table.match.pk, index, "") for _, table in new for index in range(len(table.company.sides)))
    insert_rows(Side, ("match_id", "index", "awaiting"), sides)
    stored = Side.objects.filter(match__gte=matches[0].pk).values_list("match_id", "index", "pk")
    side_ids = {(match, index): pk for match, index, pk in stored}
    seats = []
    for night, table in new:
        members, count = table.company.members, len(table.company.sides)
        for place, person in enumerate(table.company.people):
            # A team with a bye still sits North and South.
            position = 2 * place if len(members) == 1 else place
            entrant = night.entrants[members[place % len(members)]]
            seats.append(
                (
                    side_ids[table.match.pk, place % count],
                    position,
                    entrant.pk,
                    person.row.pk if person else None,
                )
            )
    store_seats(seats)


def _store_brackets(night: EventDraft) -> None:
    for stage in (stage for stage in night.stages.values() if stage.is_bracket):
        seeds = [night.entrants[member].pk for member in night.field_of(stage)]
        rounds = [round_ for round_ in night.rounds.values() if round_.stage is stage]
        store_bracket(stage, bracket_of(stage, len(seeds)), seeds, rounds, seed=0)
        stored = {match.node: match for match in stage_matches(stage)}
        for table in night.tables:
            if table.match.round.stage is stage:
                match, told = stored[table.match.node], table.match
                told.pk = match.pk
                if told.table:
                    match.table, match.turn, match.first_shaker = told.table, told.turn, told.first_shaker
        Match.objects.bulk_update(stored.values(), ["table", "turn", "first_shaker"])


def _store_versions(nights: Sequence[EventDraft]) -> None:
    added = [(night, table, number) for night in nights for table in night.tables for number in table.added]
    if not added:
        return
    new = [(table.match.pk, number) for _, table, number in added if number not in table.kept]
    insert_rows(Game, ("match_id", "number"), new)
    stored = Game.objects.filter(match__gte=min(table.match.pk for _, table, _ in added))
    game_ids = {(match, number): pk for match, number, pk in stored.values_list("match_id", "number", "pk")}
    for night in nights:
        told = [table.kept[n].game_id for table in night.tables for n in table.added if n in table.kept]
        if told:
            SheetVersion.objects.filter(game__in=told).update(status=SheetVersion.Status.REPLACED)
    for night, table, number in added:
        version, kept, company = table.added[number].version, table.kept.get(number), table.company
        version.game_id = game_ids[table.match.pk, number]
        version.number, version.status = kept.latest + 1 if kept else 1, SheetVersion.Status.COUNTED
        entrants, sides = [night.entrants[member].pk for member in company.members], len(company.sides)
        version.played_by = [entrants[side::sides] for side in range(sides)]
    sheets = [table.added[number] for _, table, number in added]
    SheetVersion.objects.bulk_create(sheet.version for sheet in sheets)
    hands = ((sheet.version.pk, *hand) for sheet in sheets for hand in sheet.hands)
    store_hands(hands)


def _settle(night: EventDraft) -> None:
    for stage in set(night.stages.values()):
        rounds = {
            one.match.round.number for one in night.tables if one.added and one.match.round.stage is stage
        }
        # A bracket is seated one round further each time.
        for _ in range(len(rounds) if stage.is_bracket else 1):
            settle_matches(stage, stage_matches(stage))
    for table in night.tables:
        for position, person in enumerate(table.company.people if table.reseated else ()):
            seat = Seat.objects.filter(side__match=table.match, position=position)
            seat.update(player=person and person.row)
