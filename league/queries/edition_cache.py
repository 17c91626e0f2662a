"""A cache for each edition of an event, since a room full of phones asks for the same things."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import TypeVar

from league.models import Event

T = TypeVar("T")

_EVENTS_KEPT = 4


def once_an_edition(read: Callable[[Event], T]) -> Callable[[Event], T]:
    """Cache a read by edition. Threads share the answer, so never change it. Not for use in `changing`."""
    kept: dict[int, tuple[str, T]] = {}
    reading = Lock()

    @wraps(read)
    def remembered(event: Event) -> T:
        with reading:
            found = kept.pop(event.pk, None)
            if found is None or found[0] != event.edition:
                found = event.edition, read(event)
            kept[event.pk] = found
            if len(kept) > _EVENTS_KEPT:
                del kept[next(iter(kept))]
            return found[1]

    return remembered
