"""`{% load standings %}`: what an event's tabs and tables show depends on where it has got to."""

from collections.abc import Mapping, Sequence

from django import template
from django.db.models import Count, Q

from league.models import Event, Outcome
from league.models.formats import BRACKET_FORMATS
from league.queries.edition_cache import once_an_edition
from league.queries.events.sign_ups import opens_on_flyer
from league.queries.standings.event import standings
from league.queries.standings.tables import StandingsRow
from league.queries.visibility import published_matches

register = template.Library()


@register.simple_tag
@once_an_edition
def event_phase(event: Event) -> dict[str, bool]:
    """Every page of an event asks this, so the standings are counted only once no match is left."""
    matches = published_matches(event).order_by().values_list("round__stage__format")
    left = dict(matches.annotate(left=Count("pk", filter=Q(outcome=Outcome.NOT_PLAYED))))
    return {
        "coming": not left and opens_on_flyer(event),
        "finished": bool(left) and not any(left.values()) and standings(event).finished,
        "has_bracket": not left.keys().isdisjoint(BRACKET_FORMATS),
    }


@register.simple_tag
def played_unequally(rows: Sequence[StandingsRow]) -> bool:
    """Whether averages say anything that the totals do not."""
    return len({row.played for row in rows if row.played}) > 1


@register.filter
def line_under(cuts: Mapping[int, str], row: StandingsRow) -> str:
    return f"↑ On to {cuts[row.entrant]}"
