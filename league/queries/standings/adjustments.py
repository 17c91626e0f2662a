"""The points that a director has added or taken in an event."""

from django.db.models import QuerySet

from league.models import Adjustment, Event


def event_adjustments(event: Event) -> QuerySet[Adjustment]:
    """An event's adjustments, oldest first, ready to name their entrants."""
    named = ("entrant__team", "entrant__player", "entrant__first_player", "entrant__second_player")
    return Adjustment.objects.filter(stage__event=event).select_related(*named)
