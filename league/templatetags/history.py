"""The way to the sheets of rounds that a redraw set aside, which no other page lists."""

from typing import Any

from django import template

from league.models import Event, Match, Round
from league.queries.rounds.cards import match_cards

register = template.Library()


@register.inclusion_tag("sheets/_set_aside.html")
def set_aside_sheets(event: Event) -> dict[str, Any]:
    matches = Match.objects.filter(round__stage__event=event, round__status=Round.Status.SET_ASIDE)
    return {"event": event, "cards": match_cards(matches.filter(games__versions__isnull=False).distinct())}
