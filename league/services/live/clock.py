"""What the desk tells the whole room: an announcement, and the round clock."""

from datetime import timedelta
from enum import StrEnum

from django.utils import timezone

from league.errors import Refused
from league.limits import MAX_ANNOUNCEMENT_LENGTH, MAX_MINUTES
from league.models import Account, Event
from league.queries.live.clock import time_left
from league.services.locks import changing
from league.services.permissions import require_scorer


class ClockAction(StrEnum):
    START = "start"
    PAUSE = "pause"
    RESUME = "resume"
    ADD = "add"
    CLEAR = "clear"


def announce(by: Account, event: Event, text: str) -> None:
    """Show an announcement to the room, or with empty text take it down."""
    require_scorer(by)
    text = " ".join(text.replace("\x00", "").split())
    if len(text) > MAX_ANNOUNCEMENT_LENGTH:
        raise Refused(f"Keep an announcement to {MAX_ANNOUNCEMENT_LENGTH} letters.", field="text")
    with changing(event):
        event.announcement = text
        event.save(update_fields=["announcement"])


def work_clock(by: Account, event: Event, action: str, *, minutes: int = 0) -> None:
    """Work the round clock. Starting and adding take `minutes`; after time is up, they run from now."""
    require_scorer(by)
    with changing(event):
        match action:
            case ClockAction.START:
                _set(event, _span(minutes), running=True)
            case ClockAction.ADD:
                _set(event, _left(event) + _span(minutes), running=event.clock_paused_with is None)
            case ClockAction.PAUSE | ClockAction.RESUME:
                _set(event, _left(event), running=action == ClockAction.RESUME)
            case ClockAction.CLEAR:
                _set(event, None, running=False)
            case _:
                raise Refused(f"Say what the clock should do: {', '.join(ClockAction)}.", field="action")


def _span(minutes: int) -> timedelta:
    if not 1 <= minutes <= MAX_MINUTES:
        raise Refused(f"The clock takes 1 to {MAX_MINUTES} minutes.", field="minutes")
    return timedelta(minutes=minutes)


def _left(event: Event) -> timedelta:
    left = time_left(event)
    if left is None:
        raise Refused("The clock has not been started.")
    return left


def _set(event: Event, left: timedelta | None, *, running: bool) -> None:
    event.clock_ends_at = timezone.now() + left if left is not None and running else None
    event.clock_paused_with = None if running else left
    event.save(update_fields=["clock_ends_at", "clock_paused_with"])
