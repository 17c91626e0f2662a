"""Live pages that an event's edition alone does not describe: they follow hands, the clock, or one person."""

from collections.abc import Callable
from hashlib import md5

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotModified

from league.models import Event
from league.queries.live.board import board_edition
from league.queries.live.clock import live_headers
from league.queries.visibility import visible_events


def get_board_event(request: HttpRequest, slug: str) -> tuple[Event, str]:
    if found := board_edition(visible_events(request.user).filter(slug=slug)):
        return found
    raise Http404


def unless_seen(request: HttpRequest, shown: object, draw: Callable[[], HttpResponse]) -> HttpResponse:
    """`shown` is anything whose text differs whenever the page would."""
    headers = live_headers(md5(repr(shown).encode(), usedforsecurity=False).hexdigest())
    response = (
        HttpResponseNotModified() if headers["ETag"] in request.headers.get("If-None-Match", "") else draw()
    )
    for name, value in headers.items():
        response[name] = value
    return response
