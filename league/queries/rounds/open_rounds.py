"""The rounds in play."""

from collections import Counter
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from league.models import Event, Match, Outcome, SheetVersion
from league.queries.edition_cache import once_an_edition
from league.queries.prepared import prepared
from league.queries.rounds.cards import MatchCard, RoundCard, round_cards
from league.queries.rounds.weeks import league_today
from league.queries.visibility import published_rounds

# A long round robin is published whole, and its far end is of no use to the room.
ROUNDS_AHEAD = 5


@once_an_edition
def open_rounds(event: Event) -> list[RoundCard]:
    """The rounds with a result still to come, in playing order: all that are under way, and the next few."""
    ahead: Counter[int] = Counter()
    rounds, today = [], league_today(event)
    for round_ in _unfinished(event.pk):
        round_.stage.event = event
        ahead[round_.stage_id] += round_.untouched and round_.day >= today
        if (
            round_.stage.is_bracket
            or round_.stage.calls_matches
            or event.open_ended
            or not round_.untouched
            or ahead[round_.stage_id] <= ROUNDS_AHEAD
        ):
            rounds.append(round_)
    return round_cards(rounds)


@once_an_edition
def due_matches(event: Event) -> list[MatchCard]:
    """The matches still to play, in playing order, so that one put off comes after the rest."""
    return sorted(
        (card for round_ in open_rounds(event) for card in round_.tables if card.due),
        key=lambda card: card.match.day,
    )


@prepared
def _unfinished(event: int) -> QuerySet[Any]:
    unplayed = Match.objects.filter(round=OuterRef("pk"), outcome=Outcome.NOT_PLAYED)
    sheets = SheetVersion.objects.filter(game__match__round=OuterRef("pk"))
    untouched = Exists(unplayed.filter(date=None)) & ~Exists(sheets)
    rounds = published_rounds(event).select_related(None).select_related("stage")
    return rounds.filter(Exists(unplayed)).annotate(untouched=untouched)
