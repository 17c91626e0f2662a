"""`{% load desk %}`: finding what the desk holds for one table."""

from collections.abc import Mapping

from django import template

from league.models import Match

register = template.Library()


@register.filter
def for_match(by_id: Mapping[int, object], match: Match) -> object:
    return by_id.get(match.pk)
