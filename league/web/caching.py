"""Pages that change only when their event does, or the club's results, or the date."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from league.http.snapshots import polled, shared_page
from league.queries.standings.public_edition import public_edition
from league.web.access import View, get_event


def event_page(view: Callable[..., HttpResponse]) -> View:
    """Hands the view its event in place of a slug. The public's copy is drawn once for each edition."""

    @require_safe
    @wraps(view)
    def page(request: HttpRequest, /, slug: str, **route: Any) -> HttpResponse:
        event = get_event(request, slug)
        draw = partial(view, request, event, **route)
        if "messages" in request.COOKIES:
            return draw()
        user, address = request.user, request.get_full_path()
        # An account's page holds its name, its role's buttons and its form token.
        viewer = f"{user} {user.role} {request.COOKIES.get('csrftoken')}" if user.is_authenticated else ""
        response = polled(
            request,
            event,
            lambda now: (now.edition, viewer, address, _quarter_hour()),
            draw,
            shared=not viewer,
        )
        response["Cache-Control"] = "no-cache, private" if viewer else "no-cache"
        return response

    return page


def club_page(view: Callable[..., HttpResponse]) -> View:
    """For a page that goes by `public_edition` alone. The public's copy is drawn once for each edition."""

    @require_safe
    @wraps(view)
    def page(request: HttpRequest, /, **route: Any) -> HttpResponse:
        draw = partial(view, request, **route)
        if request.user.is_authenticated or "messages" in request.COOKIES:
            return draw()
        return shared_page(request, public_edition(), draw)

    return page


def _quarter_hour() -> int:
    """A number that changes at midnight in every time zone, and takes no query to find the club's."""
    return int(timezone.now().timestamp()) // (15 * 60)
