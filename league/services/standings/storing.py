"""Storing standings, so that a season of old events need not be counted again by every process."""

from django.db.models import F

from league.models import Event, StoredStandings
from league.queries.standings.event import LAYOUT, pack, standings
from league.services.rounds.stamps import stamp_small_event

# Renaming the club puts every event behind at once, and housekeeping must stay short.
MAX_AT_ONCE = 50


def store_standings(event: Event, *, builder: str) -> None:
    """Store the event's standings under its revision. `builder` says which kind of process counted them."""
    built = standings(event)
    fields = {"revision": built.revision, "content": pack(built), "built_by": builder}
    # Not if the event has moved on while they were counted.
    current = StoredStandings.objects.filter(event=event, event__revision=built.revision)
    if not current.exclude(revision=built.revision, content__layout=LAYOUT).update(**fields):
        first = StoredStandings(event_id=event.pk, **fields)
        StoredStandings.objects.bulk_create([first], ignore_conflicts=True)
    stamp_small_event(event)


def store_overdue_standings(*, builder: str) -> None:
    """Catch up with changes that started no task, such as a new name, or whose task was dropped."""
    current = StoredStandings.objects.filter(revision=F("event__revision"), content__layout=LAYOUT)
    for event in Event.objects.exclude(pk__in=current.values("event"))[:MAX_AT_ONCE]:
        store_standings(event, builder=builder)
