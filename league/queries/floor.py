"""The rounds in play. A room full of phones asks for them, so each edition is read once in each process."""

import datetime
from collections import Counter
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import TypeVar

from django.db.models import Exists, OuterRef

from league.models import Event, Match, Outcome
from league.queries.cards import MatchCard, RoundCard, round_cards
from league.queries.events import published_rounds

T = TypeVar("T")

# A long round robin is published whole, and its far end is of no use to the room.
ROUNDS_AHEAD = 5
_EVENTS_KEPT = 4


def once_an_edition(read: Callable[[Event], T]) -> Callable[[Event], T]:
    """Threads share the answer, so must not change it. Not for use inside `changing`."""
    kept: dict[int, tuple[str, T]] = {}
    reading = Lock()

    @wraps(read)
    def remembered(event: Event) -> T:
        with reading:
            found = kept.pop(event.pk, None)
            if found is None or found[0] != event.edition:
                found = event.edition, read(event)
            kept[event.pk] = found
            if len(kept) > _EVENTS_KEPT:
                del kept[next(iter(kept))]
            return found[1]

    return remembered


@once_an_edition
def open_rounds(event: Event) -> list[RoundCard]:
    """Those with a result still to come, in playing order."""
    unplayed = Match.objects.filter(round=OuterRef("pk"), outcome=Outcome.NOT_PLAYED)
    taken: Counter[int] = Counter()
    rounds = []
    for round_ in published_rounds(event).filter(Exists(unplayed)):
        round_.stage.event = event
        taken[round_.stage_id] += 1
        if round_.stage.is_bracket or taken[round_.stage_id] <= ROUNDS_AHEAD:
            rounds.append(round_)
    return round_cards(rounds)


@once_an_edition
def due_matches(event: Event) -> list[MatchCard]:
    """In playing order, so one that was put off comes after those that were not."""
    return sorted((card for round_ in open_rounds(event) for card in round_.tables if card.due), key=day_of)


def day_of(card: MatchCard) -> datetime.date:
    return card.match.date or card.match.round.date or card.match.round.stage.event.date


def round_title(card: MatchCard) -> str:
    round_ = card.match.round
    return f"{round_.stage}, round {round_.number}" if round_.stage.number > 1 else str(round_)
