"""The rounds in play."""

from collections import Counter

from django.db.models import Exists, OuterRef

from league.models import Event, Match, Outcome
from league.queries.edition_cache import once_an_edition
from league.queries.rounds.cards import MatchCard, RoundCard, round_cards
from league.queries.visibility import published_rounds

# A long round robin is published whole, and its far end is of no use to the room.
ROUNDS_AHEAD = 5


@once_an_edition
def open_rounds(event: Event) -> list[RoundCard]:
    """The rounds with a result still to come, in playing order."""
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
    """The matches still to play, in playing order, so that one put off comes after the rest."""
    return sorted(
        (card for round_ in open_rounds(event) for card in round_.tables if card.due),
        key=lambda card: card.match.day,
    )
