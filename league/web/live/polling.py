"""Live pages that an event's edition alone does not describe: they follow hands, the clock, or one person."""

from collections.abc import Callable
from hashlib import md5

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import get_object_or_404
from django.utils import timezone

from league.models import Event
from league.queries.board import with_taps
from league.queries.clock import live_headers, time_is_up
from league.queries.events import visible_events


def get_board_event(request: HttpRequest, slug: str) -> tuple[Event, str]:
    """The event, and an edition that also changes with each hand and each minute. One query."""
    event = get_object_or_404(with_taps(visible_events(request.user)), slug=slug)
    return event, f"{event.edition}.{event.taps}.{timezone.now():%H%M}.{time_is_up(event):d}"


def unless_seen(request: HttpRequest, shown: object, draw: Callable[[], HttpResponse]) -> HttpResponse:
    """`shown` is anything whose text differs whenever the page would."""
    headers = live_headers(md5(repr(shown).encode(), usedforsecurity=False).hexdigest())
    response = (
        HttpResponseNotModified() if headers["ETag"] in request.headers.get("If-None-Match", "") else draw()
    )
    for name, value in headers.items():
        response[name] = value
    return response
