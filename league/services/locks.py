"""The transactions that writes run in. Each takes a lock first, so writes to one thing take turns.

Locks are taken in one order: the club, then events by id, and only then any other row. So whoever needs the
club asks for it before any event, and only the club's holder locks more than one event.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from league import jobs
from league.errors import Refused
from league.models import Club, Event


@contextmanager
def changing(event: Event) -> Iterator[None]:
    """Lock the event by raising its revision, reload it, and have its standings rebuilt afterwards."""
    with transaction.atomic():
        if not raise_revisions(Event.objects.filter(pk=event.pk)):
            raise Refused("This event has been deleted.")
        event.refresh_from_db()
        try:
            with _while_it_lasts():
                yield
        except Exception:
            event.revision -= 1  # As the database rolls back, lest anything be stored under the wrong one.
            raise
        jobs.start("league.build_standings", event.pk, pause=3)


@contextmanager
def changing_club() -> Iterator[Club]:
    """Lock the club, for what belongs to no event: accounts, the roster, names that must be unique."""
    with transaction.atomic(), _while_it_lasts():
        yield Club.objects.select_for_update().get_or_create(pk=1)[0]


@contextmanager
def changing_roster() -> Iterator[None]:
    """Lock the club and every event, for a change to a member, who may be in any event or be joining one."""
    with changing_club():
        list(Event.objects.select_for_update().order_by("pk").values_list("pk"))
        yield


def raise_revisions(events: QuerySet[Event]) -> int:
    return events.update(revision=F("revision") + 1, changed_at=timezone.now())


@contextmanager
def _while_it_lasts() -> Iterator[None]:
    """Refuse a write whose subject was deleted by somebody else while it waited for its lock."""
    try:
        yield
    except ObjectDoesNotExist as error:
        raise Refused("Somebody has just removed what this was for. Reload, and look again.") from error
