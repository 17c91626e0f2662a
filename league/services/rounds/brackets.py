"""Making a bracket's seats and outcomes agree with its results. Callers hold the event's lock."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from league.models import Entrant, Game, Match, Outcome, Seat, SheetVersion, Side, Stage, StageEntry
from league.pairing import Bracket, Lineup, Node, NodeState, resolve
from league.queries.prepared import prepared
from league.queries.rounds.arrangements import bookings_in
from league.queries.rounds.brackets import awaited, bracket_of, match_numbers
from league.queries.rounds.fixtures import Fixture, bracket_winners, stage_fixtures
from league.queries.rounds.underway import begun, stage_matches
from league.queries.sheets.tapped import unsent_hands
from league.queries.visibility import numbered_names
from league.services.rounds.match_results import (
    Decision,
    allow_for_absence,
    changes_for,
    counted_games,
    decide,
)
from league.services.rounds.storing import seats_for, store_seats
from league.services.sheets import life
from league.services.sheets.tapped import preserve_pad
from league.services.writing import current_write
from scoring.words import counted

NOBODY = "Nobody"
_BEGUN = "This changes who plays in a match that has already begun."


def advance(stage: Stage) -> None:
    """Move winners on. Reseating a begun match asks first: its sheets are kept, but stop counting."""
    entries = dict(_entries(stage.pk))
    bracket = bracket_of(stage, len(entries))
    matches = {match.node: match for match in stage_fixtures(stage)}
    lineups, decisions = _follow(stage, bracket, entries, matches)

    moved = [node for node in bracket.nodes if lineups[node.key].entrants != _seated(matches[node.key])]
    _stop_begun_matches(stage, moved, matches, lineups)
    _reseat(stage, bracket, matches, lineups)
    for key, match in matches.items():
        if decisions[key] != (match.outcome, match.winner, match.results):
            Match.objects.filter(pk=match.id).update(**changes_for(decisions[key], was=match.outcome))


@prepared
def _entries(stage: int) -> QuerySet[StageEntry, tuple[int, bool]]:
    """Return each entrant's id from seed 1 down, with whether they have withdrawn."""
    return StageEntry.objects.filter(stage=stage).values_list("entrant", "entrant__withdrawn")


@prepared
def _entrants(ids: list[int]) -> QuerySet[Entrant]:
    return Entrant.objects.filter(pk__in=ids).order_by()


@prepared
def _sides(stage: int) -> QuerySet[Side, Any]:
    return Side.objects.filter(match__in=stage_matches(stage)).values_list("pk", "match", "index", "awaiting")


def _seated(match: Fixture) -> tuple[int | None, ...]:
    return tuple(side[0] if side else None for side in match.sides)


def _follow(
    stage: Stage, bracket: Bracket, entries: Mapping[int, bool], matches: Mapping[str, Fixture]
) -> tuple[dict[str, Lineup], dict[str, Decision]]:
    """Carry a change through the bracket a round at a time, since a new opponent undoes a result."""
    seeds = list(entries)
    withdrawn = {entrant for entrant, has_left in entries.items() if has_left}
    games = counted_games([match.id for match in matches.values() if all(match.sides)])
    kept = set(_seats_kept(stage.pk) if withdrawn else ())

    def decision(match: Fixture, lineup: Lineup) -> Decision:
        if lineup.state is NodeState.NOT_NEEDED:
            return Decision(Outcome.VOID, None, [])
        if lineup.state is NodeState.WALKOVER:
            return Decision(Outcome.BYE, lineup.entrants.index(lineup.winner), [])
        if lineup.state is NodeState.WAITING:
            return Decision(Outcome.NOT_PLAYED, None, [])
        by_sheets = decide(games[match.id] if lineup.entrants == _seated(match) else (), match.best_of)
        gone = {one for one in withdrawn if (match.id, one) not in kept}
        return allow_for_absence(by_sheets, list(filter(None, lineup.entrants)), gone, forfeits=True)

    winners = bracket_winners(matches.values())
    while True:
        lineups = resolve(bracket, seeds, winners)
        decisions = {key: decision(matches[key], lineup) for key, lineup in lineups.items()}
        found = {
            key: None if one.winner is None else lineups[key].entrants[one.winner]
            for key, one in decisions.items()
            if one.outcome != Outcome.NOT_PLAYED and all(lineups[key].entrants)
        }
        if found == winners:
            return lineups, decisions
        winners = found


def _seats_kept(stage: int) -> QuerySet[Seat, tuple[int, int]]:
    seats = Seat.objects.filter(side__match__in=stage_matches(stage), kept=True)
    return seats.values_list("side__match", "entrant")


def _stop_begun_matches(
    stage: Stage,
    moved: Sequence[Node],
    matches: Mapping[str, Fixture],
    lineups: Mapping[str, Lineup],
) -> None:
    full = [matches[node.key].id for node in moved if all(matches[node.key].sides)]
    stopped = set(begun(Match.objects.filter(pk__in=full)).values_list("pk", flat=True)) if full else set()
    if not stopped:
        return
    names = numbered_names(stage.event)

    def versus(entrants: Sequence[int | None]) -> str:
        return " vs. ".join(names[one] if one else "a place still to be filled" for one in entrants)

    def effect(node: Node) -> str:
        match, lineup = matches[node.key], lineups[node.key]
        change = f"becomes {versus(lineup.entrants)}" if any(lineup.entrants) else "is taken off"
        sheets = " It has begun: its sheets stop counting, and stay in the history."
        return f"{node.title}: {versus(_seated(match))} {change}.{sheets if match.id in stopped else ''}"

    write = current_write()
    if not write.is_watching(stage.event):  # Or the same changes would be listed twice.
        effects = (effect(node) for node in moved if all(matches[node.key].sides))
        write.ask(_BEGUN, *effects, director=True)
    for node in (node for node in moved if matches[node.key].id in stopped):
        _ask_about_play(node, matches[node.key].id)
    played_by = {match.id: match.sides for match in matches.values()}
    for game in Game.objects.filter(match__in=stopped):
        preserve_pad(game, reason="The match was reseated while these hands were on the table’s phone.")
    life.start_over(
        {match: played_by[match] for match in stopped},
        reason="A change earlier in the bracket altered who plays this match.",
    )


def _ask_about_play(node: Node, match: int) -> None:
    """Say how much of a match would stop counting, so that going ahead is for that much and no more."""
    entered = SheetVersion.objects.filter(game__match=match).exclude(status=SheetVersion.Status.REPLACED)
    sheets = list(entered.exclude(outcome=Outcome.NOT_PLAYED).values_list("pk", "status"))
    tapped = unsent_hands().filter(game__match=match)
    hands = list(tapped.values_list("key", flat=True))
    parts = [counted(len(sheets), "sheet")] if sheets else []
    parts += [f"{counted(len(hands), 'hand')} on its phone"] if hands else []
    effect = f"{node.title} has {' and '.join(parts)}."
    current_write().ask(_BEGUN, effect, director=True, about=(sheets, hands))


def _reseat(
    stage: Stage,
    bracket: Bracket,
    matches: Mapping[str, Fixture],
    lineups: Mapping[str, Lineup],
) -> None:
    numbers = match_numbers(bracket)
    nodes = {matches[node.key].id: node for node in bracket.nodes}
    seated = {match.id: _seated(match) for match in matches.values()}
    vacated, filled = [], []
    for pk, match_id, index, shown in _sides(stage.pk):
        node = nodes[match_id]
        lineup = lineups[node.key]
        was, now = seated[match_id][index], lineup.entrants[index]
        empty = lineup.is_over and not node.if_needed
        awaiting = "" if now else NOBODY if empty else awaited(node.sources[index], numbers)
        if awaiting != shown:
            Side.objects.filter(pk=pk).update(awaiting=awaiting)
        if was and was != now:
            vacated.append(pk)
        if now and was != now:
            filled.append((node.round, Side(pk=pk, index=index), now))
    booked = {}
    if vacated:
        # A substitute goes with a team that moves within a round, as from the final to the game for third.
        left = Match.objects.filter(sides__in=vacated)
        booked = {one[:3]: one.player for one in bookings_in(left)}
        left.update(reseated=True, called_at=None)
        Seat.objects.filter(side__in=vacated).delete()
    entrants = {one.pk: one for one in _entrants([entrant for *_, entrant in filled])}
    store_seats(
        (*seat[:3], booked.get((number, entrant, place), seat[3]))
        for number, side, entrant in filled
        for place, seat in enumerate(seats_for(side, entrants[entrant], side.index))
    )
