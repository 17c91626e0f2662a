"""Pages that change only when their event does. They carry its edition as an ETag, and are never stale."""

from collections.abc import Callable
from functools import partial, wraps
from hashlib import md5
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import caches
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.http.etags import edition_headers, unless_seen
from league.models import Event
from league.queries.live.board import board_edition
from league.queries.visibility import visible_events
from league.web.access import View, get_event

_being_drawn: "WeakValueDictionary[str, Lock]" = WeakValueDictionary()


def event_page(view: Callable[..., HttpResponse]) -> View:
    """Hands the view its event in place of a slug. The public's copy is drawn once for each edition."""

    @require_safe
    @wraps(view)
    def page(request: HttpRequest, /, slug: str, **route: Any) -> HttpResponse:
        event = get_event(request, slug)
        if "messages" in request.COOKIES:
            return view(request, event, **route)
        user = request.user
        public = not user.is_authenticated
        # An account's page holds its name, its role's buttons and its form token.
        viewer = f"{user} {user.role} {request.COOKIES.get('csrftoken')}" if user.is_authenticated else ""
        seen_as = md5(
            f"{settings.RELEASE} {viewer} {request.get_full_path()}".encode(), usedforsecurity=False
        ).hexdigest()
        headers = edition_headers(f"{event.edition}.{seen_as[:12]}", public=public)
        draw = partial(view, request, event, **route)
        shared = partial(_drawn_once, seen_as, headers["ETag"], draw)
        return unless_seen(request, headers, shared if public else draw)

    return page


def get_board_event(request: HttpRequest, slug: str) -> tuple[Event, str]:
    """The event of a page that follows hands and the clock, and an edition that follows them too."""
    if found := board_edition(visible_events(request.user).filter(slug=slug)):
        return found
    raise Http404


def _drawn_once(page: str, etag: str, draw: Callable[[], HttpResponse]) -> HttpResponse:
    """The kept copy of a page. A room asks for a new one all at once, so the rest wait for the first."""
    turn = _being_drawn.setdefault(page, Lock())
    with turn:
        kept_etag, content_type, content = caches["pages"].get(page, (None, None, None))
        if kept_etag == etag:
            return HttpResponse(content, content_type=content_type)
        response = draw()
        if response.status_code == 200:
            caches["pages"].set(page, (etag, response["Content-Type"], response.content))
        return response
