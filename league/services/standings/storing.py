"""Storing standings, so that a season of old events need not be counted again by every process."""

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.db.models import F

from league.models import Event, StoredStandings
from league.queries.standings.event import standings
from league.queries.standings.tables import LAYOUT, pack
from league.services.rounds.stamps import stamp_small_event

# Renaming the club puts every event behind at once, and housekeeping must stay short.
MAX_AT_ONCE = 50


def store_standings(event: Event, *, builder: str) -> None:
    """Store the event's standings under its revision. `builder` says which kind of process counted them."""
    try:
        _store(event, builder)
        stamp_small_event(event)
    except (IntegrityError, ObjectDoesNotExist):
        # No lock is held, so that counting keeps no writer waiting. The event may be deleted meanwhile.
        if Event.objects.filter(pk=event.pk).exists():
            raise


def _store(event: Event, builder: str) -> None:
    built = standings(event)
    fields = {"revision": built.revision, "content": pack(built), "built_by": builder}
    # Not if the event has moved on while they were counted.
    current = StoredStandings.objects.filter(event=event, event__revision=built.revision)
    if not current.exclude(revision=built.revision, content__layout=LAYOUT).update(**fields):
        first = StoredStandings(event_id=event.pk, **fields)
        StoredStandings.objects.bulk_create([first], ignore_conflicts=True)


def store_overdue_standings(*, builder: str) -> None:
    """Catch up with changes that started no task, such as a new name, or whose task was dropped."""
    current = StoredStandings.objects.filter(revision=F("event__revision"), content__layout=LAYOUT)
    for event in Event.objects.exclude(pk__in=current.values("event"))[:MAX_AT_ONCE]:
        store_standings(event, builder=builder)
