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


def store_events(drafts: Sequence[EventDraft]) -> None:
    """Store drafted events. Call with the club and each existing event locked, and members saved."""
    new_brackets = [
        draft
        for draft in drafts
        if any(planned.match.node and not planned.match.pk for planned in draft.matches)
    ]
    # Elsewhere a new match is stored with its result.
    unsettled = [
        draft
        for draft in drafts
        if draft.event.pk or draft in new_brackets or any(one.withdrawn for one in draft.entrants.values())
    ]
    for draft in drafts:
        _store_event(draft)
    Entrant.objects.bulk_create(entrant for draft in drafts for entrant in _new_entrants(draft))
    StageEntry.objects.bulk_create(entry for draft in drafts for entry in _new_entries(draft))
    Round.objects.bulk_create(one for draft in drafts for one in draft.rounds.values() if one.pk is None)
    _store_matches(drafts)
    for draft in new_brackets:
        _store_brackets(draft)
    _store_versions(drafts)
    for draft in unsettled:
        _settle(draft)


def _store_event(draft: EventDraft) -> None:
    event = draft.event
    if event.pk is None:
        event.slug = free_slug(Event, f"{event.name} {event.date}")
        event.save()
    elif draft.taken_over or any(entrant.pk is None for entrant in draft.entrants.values()):
        discard_open_draws(event)
    for stage in draft.stages.values():
        if stage.pk is None or stage in draft.taken_over:
            stage.save()


def _new_entrants(draft: EventDraft) -> Iterable[Entrant]:
    for member, entrant in draft.entrants.items():
        if entrant.pk is None:
            if isinstance(member, Pair):
                entrant.team = member.row
                entrant.first_player, entrant.second_player = lineup(member.players)
            else:
                entrant.player = member.row
            yield entrant


def _new_entries(draft: EventDraft) -> Iterable[StageEntry]:
    last_seed: Counter[int] = Counter()
    for (stage, _), entry in draft.entries.items():
        if entry.pk is None:
            entry.seed = last_seed[stage] + 1
            yield entry
        last_seed[stage] = max(last_seed[stage], entry.seed)


def _store_matches(drafts: Sequence[EventDraft]) -> None:
    new = [(draft, one) for draft in drafts for one in draft.matches if not (one.match.pk or one.match.node)]
    for _, planned in new:
        if planned.match.outcome != Outcome.BYE:
            planned.match.outcome, planned.match.winner, planned.match.results = planned.decision()
    if not (matches := Match.objects.bulk_create(planned.match for _, planned in new)):
        return
    sides = (
        (planned.match.pk, index, "")
        for _, planned in new
        for index in range(len(planned.participants.sides))
    )
    insert_rows(Side, ("match_id", "index", "awaiting"), sides)
    stored = Side.objects.filter(match__gte=matches[0].pk).values_list("match_id", "index", "pk")
    side_ids = {(match, index): pk for match, index, pk in stored}
    seats = []
    for draft, planned in new:
        members, count = planned.participants.members, len(planned.participants.sides)
        for place, player in enumerate(planned.participants.players):
            # A team with a bye still sits North and South.
            position = 2 * place if len(members) == 1 else place
            entrant = draft.entrants[members[place % len(members)]]
            seats.append(
                (
                    side_ids[planned.match.pk, place % count],
                    position,
                    entrant.pk,
                    player.row.pk if player else None,
                )
            )
    store_seats(seats)


def _store_brackets(draft: EventDraft) -> None:
    for stage in (stage for stage in draft.stages.values() if stage.is_bracket):
        seeds = [draft.entrants[member].pk for member in draft.field_of(stage)]
        rounds = [round_ for round_ in draft.rounds.values() if round_.stage is stage]
        store_bracket(stage, bracket_of(stage, len(seeds)), seeds, rounds, seed=0)
        stored = {match.node: match for match in stage_matches(stage)}
        for planned in draft.matches:
            if planned.match.round.stage is stage:
                match, told = stored[planned.match.node], planned.match
                told.pk = match.pk
                if told.table:
                    match.table, match.turn, match.first_shaker = told.table, told.turn, told.first_shaker
        Match.objects.bulk_update(stored.values(), ["table", "turn", "first_shaker"])


def _store_versions(drafts: Sequence[EventDraft]) -> None:
    added = [
        (draft, planned, number) for draft in drafts for planned in draft.matches for number in planned.added
    ]
    if not added:
        return
    new = [(planned.match.pk, number) for _, planned, number in added if number not in planned.kept]
    insert_rows(Game, ("match_id", "number"), new)
    stored = Game.objects.filter(match__gte=min(planned.match.pk for _, planned, _ in added))
    game_ids = {(match, number): pk for match, number, pk in stored.values_list("match_id", "number", "pk")}
    for draft in drafts:
        told = [
            planned.kept[n].game_id for planned in draft.matches for n in planned.added if n in planned.kept
        ]
        if told:
            SheetVersion.objects.filter(game__in=told).update(status=SheetVersion.Status.REPLACED)
    for draft, planned, number in added:
        version, kept, participants = (
            planned.added[number].version,
            planned.kept.get(number),
            planned.participants,
        )
        version.game_id = game_ids[planned.match.pk, number]
        version.number, version.status = kept.latest + 1 if kept else 1, SheetVersion.Status.COUNTED
        entrants, sides = (
            [draft.entrants[member].pk for member in participants.members],
            len(participants.sides),
        )
        version.played_by = [entrants[side::sides] for side in range(sides)]
    sheets = [planned.added[number] for _, planned, number in added]
    SheetVersion.objects.bulk_create(sheet.version for sheet in sheets)
    hands = ((sheet.version.pk, *hand) for sheet in sheets for hand in sheet.hands)
    store_hands(hands)


def _settle(draft: EventDraft) -> None:
    for stage in set(draft.stages.values()):
        rounds = {
            one.match.round.number for one in draft.matches if one.added and one.match.round.stage is stage
        }
        # A bracket is seated one round further each time.
        for _ in range(len(rounds) if stage.is_bracket else 1):
            settle_matches(stage, stage_matches(stage))
    for planned in draft.matches:
        for position, player in enumerate(planned.participants.players if planned.reseated else ()):
            seat = Seat.objects.filter(side__match=planned.match, position=position)
            seat.update(player=player and player.row)
