"""Who may see which events, and what is in them."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import F, QuerySet
from django.db.models.functions import Lower

from league.models import Account, Draw, Entrant, Event, Match, Round
from league.models.entrants import entrant_name, numbered
from league.models.matches import MatchQuerySet
from league.queries.lookups import find_event
from league.queries.prepared import prepared

Viewer = Account | AnonymousUser
# The viewer that anything meant for sharing is made for.
PUBLIC = AnonymousUser()


def visible_events(viewer: Viewer) -> QuerySet[Event]:
    """The events that a viewer may see: the published ones, or with an account all of them."""
    return Event.objects.all() if viewer.is_authenticated else Event.objects.filter(published=True)


def visible_event(viewer: Viewer, slug: str) -> Event | None:
    event = find_event(slug)
    return event if event and (event.published or viewer.is_authenticated) else None


def entrants_by_name(event: Event) -> QuerySet[Entrant]:
    """An event's entrants in the order of their names as shown, so any with numbers come first."""
    return event.entrants.select_related("team", "player", "first_player", "second_player").order_by(
        F("number").asc(nulls_last=True), Lower(entrant_name()), "id"
    )


def entrant_names(event: Event) -> dict[int, str]:
    return dict(event.entrants.values_list("id", entrant_name()))


def numbered_names(event: Event) -> dict[int, str]:
    """Each entrant's name as pages and paper show it, with its number."""
    return {pk: numbered(name, number) for pk, name, number in _names(event.pk)}


@prepared
def _names(event: int) -> QuerySet[Entrant, Any]:
    return Entrant.objects.filter(event=event).values_list("id", entrant_name(), "number")


def published_rounds(event: Event | int) -> QuerySet[Round]:
    return (
        Round.objects.published()
        .filter(stage__event=event)
        .select_related("stage__event")
        .order_by("stage__number", "number")
    )


def published_round(event: Event, round_id: int) -> Round | None:
    """Return one of an event's rounds, with its stage and that event."""
    for round_ in _published_round(event.pk, round_id):
        round_.stage.event = event
        return round_
    return None


@prepared
def _published_round(event: int, round_: int) -> QuerySet[Round]:
    return published_rounds(event).select_related(None).select_related("stage").filter(pk=round_)


def published_matches(event: Event | int) -> MatchQuerySet:
    return Match.objects.published().filter(round__stage__event=event)


def published_match(event: Event, match_id: int) -> Match | None:
    """Return one of an event's matches, with its round, its stage and that event."""
    for match in _published_match(event.pk, match_id):
        match.round.stage.event = event
        return match
    return None


@prepared
def _published_match(event: int, match: int) -> QuerySet[Match]:
    return published_matches(event).select_related("round__stage").filter(pk=match).order_by()


def open_draws(event: Event) -> QuerySet[Draw]:
    return Draw.objects.filter(stage__event=event, status__in=Draw.OPEN).select_related("stage")
