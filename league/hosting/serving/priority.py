"""The room comes first. Python shares the processor evenly among threads, so heavy work has to step aside."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

_TURN = 0.005  # Seconds that heavy work runs between pauses.
_MAX_PAUSE = 0.05  # So that it still ends in a room that never rests.
_URGENT_FOR = 2.0  # A request that has taken longer is heavy itself, or stuck.

_urgent: dict[int, float] = {}  # When each thread began its work.
_changed = threading.Condition()
_own = threading.local()


@contextmanager
def urgent() -> Iterator[None]:
    """Work that somebody in the room is waiting for."""
    with _changed:
        _urgent[threading.get_ident()] = perf_counter()
    try:
        yield
    finally:
        with _changed:
            del _urgent[threading.get_ident()]
            _changed.notify_all()


def give_way() -> None:
    """Pause while urgent work is running. Call it often in a long loop, but never inside a transaction."""
    if not _urgent or threading.get_ident() in _urgent or perf_counter() < getattr(_own, "turn_ends", 0):
        return
    with _changed:
        _changed.wait_for(is_quiet, _MAX_PAUSE)
    _own.turn_ends = perf_counter() + _TURN


def is_quiet() -> bool:
    """Return whether nobody in the room is waiting for a thread."""
    with _changed:
        return all(perf_counter() - began > _URGENT_FOR for began in _urgent.values())
