"""A room full of phones asks for the same things, so each edition is read once in each process."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import TypeVar

from league.models import Event

T = TypeVar("T")

_EVENTS_KEPT = 4


def once_an_edition(read: Callable[[Event], T]) -> Callable[[Event], T]:
    """Threads share the answer, so must not change it. Not for use inside `changing`."""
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
