"""The cache in memory. It holds the latest edition of each read, page and file that a room asks for."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from hashlib import md5
from threading import Lock
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from league.hosting import disk_cache
from league.models import Event
from league.queries.shelves import unload_shelves

T = TypeVar("T")

MAX_BYTES = 32 * 2**20
_READ_BYTES = 512 * 1024  # What a read is taken to weigh, since objects cannot be measured cheaply.


class _Cached(NamedTuple):
    edition: Any
    value: Any
    size: int


_entries: OrderedDict[Hashable, _Cached] = OrderedDict()  # The least recently used first.
_entries_lock = Lock()
_building: "WeakValueDictionary[Hashable, Lock]" = WeakValueDictionary()


def cached(
    key: Hashable, edition: object, build: Callable[[], T], size: Callable[[T], int] = lambda _: _READ_BYTES
) -> T:
    """What `build` makes, once for each edition. Threads wait for one build and share it: never change it."""
    with _entries_lock:
        turn = _building.setdefault(key, Lock())
    with turn:
        entry = _use(key)
        if entry is None or entry.edition != edition:
            value = build()
            entry = _Cached(edition, value, size(value))
            _store(key, entry)
    found: T = entry.value
    return found


def digest(shown: object) -> str:
    """Return a tag that differs whenever `repr(shown)` does. A release may change it: never store it."""
    return md5(repr(shown).encode(), usedforsecurity=False).hexdigest()


def latest(key: Hashable) -> Any:
    """What is cached under a key, of whatever edition, or None."""
    entry = _use(key)
    return entry.value if entry else None


def once_an_edition(read: Callable[[Event], T]) -> Callable[[Event], T]:
    """Cache a read of an event. Not for use in `writing`, where the edition is not yet what it says."""

    @wraps(read)
    def remembered(event: Event) -> T:
        # Odd and even are kept apart, so that a reader who is one write behind cannot push out the latest.
        own, other = ((read, event.pk, (event.revision + step) % 2) for step in (0, 1))

        def build() -> T:
            _drop_before(other, event.revision)
            return read(event)

        return cached(own, (event.revision, event.edition), build)

    return remembered


def cached_bytes() -> int:
    with _entries_lock:
        return sum(entry.size for entry in _entries.values())


def clear_cache() -> None:
    """Forget everything, in memory and on disk."""
    with _entries_lock:
        _entries.clear()
    unload_shelves()
    disk_cache.clear()


def _use(key: Hashable) -> _Cached | None:
    with _entries_lock:
        if key in _entries:
            _entries.move_to_end(key)
        return _entries.get(key)


def _drop_before(key: Hashable, revision: int) -> None:
    with _entries_lock:
        if key in _entries and _entries[key].edition[0] < revision:
            del _entries[key]


def _store(key: Hashable, entry: _Cached) -> None:
    with _entries_lock:
        _entries.pop(key, None)
        excess = sum(kept.size for kept in _entries.values()) + entry.size - MAX_BYTES
        while excess > 0 and _entries:
            excess -= _entries.popitem(last=False)[1].size
        _entries[key] = entry
