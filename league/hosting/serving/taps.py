"""Which requests are a pad's taps, and which lane each takes.

Writes that share a lock take turns anyway. In one lane they do so in order, where SQLite would have them
sleep and retry. PostgreSQL locks each event by itself, so there a wait for one must not hold up another.
"""

from django.conf import settings

from league.hosting.serving.exchange import PADS, Environ

TAP_LANES = 4
MAX_TAP_BYTES = 8 * 1024  # A tap is a few hundred. Every table would wait while a large body was read.
MAX_LINKS = 10_000

_events: dict[str, int] = {}  # By a link's token.


def note_link(token: str, event_id: int) -> None:
    """Learn a link's event. A pad is read before it is tapped, and again every two seconds."""
    if len(_events) >= MAX_LINKS:
        _events.clear()
    _events[token] = event_id


def is_tap(environ: Environ) -> bool:
    return (
        environ["REQUEST_METHOD"] == "POST"
        and environ["PATH_INFO"].startswith(PADS)
        and environ.get("CONTENT_TYPE") == "application/json"
        and 0 < int(environ.get("CONTENT_LENGTH", 0)) <= MAX_TAP_BYTES
    )


def tap_lane(environ: Environ) -> int:
    if _has_one_lock():
        return 0
    token = environ["PATH_INFO"].removeprefix(PADS).partition("/")[0]
    return _events.get(token, 0) % TAP_LANES


def _has_one_lock() -> bool:
    return bool(settings.DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3")
