"""Showing what a change would do before it is made: make it, compare, and roll it back unless confirmed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal

from league.errors import NeedsConfirmation
from league.models import Draw, Event, Outcome
from league.queries.rounds.cards import MatchCard, event_rounds
from league.queries.rounds.underway import begun
from league.queries.standings.event import count_standings
from league.queries.standings.tables import StandingsRow
from league.queries.visibility import open_draws, published_matches

MAX_LISTED = 25


class _Snapshot(NamedTuple):
    cards: dict[int, MatchCard]
    begun: set[int]
    rows: dict[int, StandingsRow]
    draws: set[Draw]


@contextmanager
def showing_effects(event: Event, question: str, *, confirmed: bool) -> Iterator[list[str]]:
    """Ask before the block's effects stand. Use inside `changing`; append any that it cannot detect."""
    said: list[str] = []
    if confirmed:
        yield said
        return
    before = _snapshot(event)
    yield said
    after = _snapshot(event)
    matches = _listed(list(_match_changes(before, after)), "changes to matches")
    if effects := [*said, *matches, *_listed(list(_place_changes(before.rows, after.rows)), "places change")]:
        raise NeedsConfirmation(question, effects=effects)


def _snapshot(event: Event) -> _Snapshot:
    return _Snapshot(
        {card.match.pk: card for round_ in event_rounds(event) for card in (*round_.tables, *round_.byes)},
        set(begun(published_matches(event)).values_list("pk", flat=True)),
        {row.entrant: row for row in count_standings(event).rows},
        set(open_draws(event)),
    )


def _listed(effects: list[str], rest: str) -> list[str]:
    if len(effects) <= MAX_LISTED + 1:
        return effects
    return [*effects[:MAX_LISTED], f"{len(effects) - MAX_LISTED} more {rest}."]


def _match_changes(before: _Snapshot, after: _Snapshot) -> Iterator[str]:
    cards = before.cards | after.cards
    several = len({card.match.round.stage_id for card in cards.values()}) > 1
    redraws = after.draws - before.draws
    for pk, card in sorted(cards.items(), key=lambda item: _when(item[1])):
        round_ = card.match.round
        # What becomes of a match is of no interest when its whole round is being drawn again.
        if any(draw.stage_id == round_.stage_id and draw.first_round <= round_.number for draw in redraws):
            continue
        where = round_.label(staged=several)
        if change := _change(before.cards.get(pk), after.cards.get(pk)):
            lost = pk in before.begun and pk not in after.begun
            yield f"{where}: {change}.{' Its sheets stop counting, and stay in the history.' if lost else ''}"


def _when(card: MatchCard) -> tuple[int, int]:
    return card.match.round.stage.number, card.match.round.number


def _change(old: MatchCard | None, new: MatchCard | None) -> str:
    if any(card and card.is_bye for card in (old, new)):
        return _bye_change(old, new)
    if old is None or new is None:
        return f"{old.title} is taken off" if old else f"{new.title} is a new match" if new else ""
    changes = []
    if old.title != new.title:
        changes.append(f"becomes {new.title}")
    if (old.match.outcome, old.match.winner) != (new.match.outcome, new.match.winner):
        changes.append(_result(new))
    if old.match.table != new.match.table and not new.match.at_home:
        changes.append(f"moves from table {old.match.table} to table {new.match.table}")
    return f"{old.title} {' and '.join(changes)}" if changes else ""


def _bye_change(old: MatchCard | None, new: MatchCard | None) -> str:
    had, has = (card if card and card.match.outcome == Outcome.BYE else None for card in (old, new))
    card = had or has
    # Sitting out scores nothing, so who does is not worth a line.
    if card is None or (had and has) or card.match.round.stage.traits.mixes_people:
        return ""
    return f"{card.title} {'no longer has' if had else 'has'} a bye"


def _result(card: MatchCard) -> str:
    outcome, winner = card.match.outcome, card.match.winner
    if winner is not None:
        how = " by forfeit" if outcome == Outcome.FORFEIT else ""
        return f"goes to {card.sides[winner].name}{how}"
    return {
        Outcome.NOT_PLAYED: "is still to be played",
        Outcome.VOID: "counts for nobody",
        Outcome.DOUBLE_FORFEIT: "is lost by both",
    }.get(Outcome(outcome), "is drawn")


def _place_changes(before: Mapping[int, StandingsRow], after: Mapping[int, StandingsRow]) -> Iterator[str]:
    for entrant, row in after.items():
        old = before.get(entrant)
        if old and old.played and old.place != row.place:
            yield f"{row.name} goes from {ordinal(old.place)} to {ordinal(row.place)}."
