"""The club's past champions."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from league.models import Event, Match, Outcome
from league.queries.standings.winners import Placing, podiums
from league.queries.visibility import Viewer, visible_events


class Championship(NamedTuple):
    event: Event
    champions: list[Placing]  # Several if they tied, and none while a stage is still to be drawn.


def contested_events(viewer: Viewer) -> QuerySet[Event]:
    """Events, latest first, that have been played and have no match left."""
    matches = Match.objects.published().filter(round__stage__event=OuterRef("pk"))
    over = visible_events(viewer).filter(Exists(matches), ~Exists(matches.filter(outcome=Outcome.NOT_PLAYED)))
    return over.select_related("stored_standings")


def with_champions(events: Iterable[Event]) -> list[Championship]:
    return [Championship(event, found[0].champions if (found := podiums(event)) else []) for event in events]
