"""The round clock: a moment in the server's time, so that every screen agrees and a restart keeps it."""

import datetime
import math
from dataclasses import dataclass

from django.utils import timezone

from league.models import Event

# A clock that nobody cleared must not greet next week's round with "Time".
FORGOTTEN_AFTER = datetime.timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Clock:
    ends_at: int | None  # Milliseconds since 1970, while it runs.
    paused_with: int | None  # Seconds.


def round_clock(event: Event) -> Clock | None:
    left = time_left(event)
    if left is None:
        return None
    if event.clock_ends_at:
        return Clock(_milliseconds(event.clock_ends_at), None)
    return Clock(None, math.ceil(left.total_seconds()))


def time_left(event: Event) -> datetime.timedelta | None:
    if event.clock_ends_at is None:
        return event.clock_paused_with
    left = event.clock_ends_at - timezone.now()
    return None if left < -FORGOTTEN_AFTER else max(left, datetime.timedelta())


def time_is_up(event: Event) -> bool:
    return time_left(event) == datetime.timedelta()


def server_time() -> int:
    return _milliseconds(timezone.now())


def _milliseconds(moment: datetime.datetime) -> int:
    return round(moment.timestamp() * 1000)
