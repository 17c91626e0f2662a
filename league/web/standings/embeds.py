"""Bare tables that other sites may frame. They hold no form, so a frame can trick nobody into a click."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.access import Access
from league.models import Event, Season
from league.queries.standings.display import board_display, event_display
from league.queries.standings.event import standings
from league.queries.standings.leaders import shared_board
from league.web.access import allow, get_event
from league.web.caching import club_page, event_page

_FRAME, _ROW, _TALLEST = 320, 56, 900


@allow(Access.PUBLIC)
@xframe_options_exempt
@event_page
def event_table(request: HttpRequest, event: Event) -> HttpResponse:
    context = {"event": event, "standings": standings(event), "display": event_display(event)}
    return render(request, "standings/embeds/event.html", context)


@allow(Access.PUBLIC)
@xframe_options_exempt
@club_page
def board_table(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    board = shared_board(kind, slug, request.user)
    context = {"board": board, "season": board.season, "table": board.table, "display": board_display(board)}
    return render(request, "standings/embeds/season.html", context)


@allow(Access.PUBLIC)
@require_safe
def event_code(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)
    rows = sum(len(part.rows) for part in event_display(event).parts)
    return _code(request, event, "", rows, back=event.get_absolute_url())


@allow(Access.PUBLIC)
@require_safe
def board_code(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    board = shared_board(kind, slug, request.user)
    return _code(request, board.season, f"{kind}-", len(board.table.rows), back=reverse(kind, args=[slug]))


def _code(request: HttpRequest, shown: Event | Season, routes: str, rows: int, *, back: str) -> HttpResponse:
    address = reverse(f"{routes}embed", args=[shown.slug])
    height = min(_FRAME + _ROW * max(rows, 4), _TALLEST)
    snippet = format_html(
        '<iframe src="{}" title="Standings: {}" width="100%" height="{}" style="border: 0"></iframe>',
        request.build_absolute_uri(address),
        shown.name,
        height,
    )
    context = {
        "event": shown if isinstance(shown, Event) else None,
        "shown": shown,
        "address": address,
        "back": back,
        "file": reverse(f"{routes}standings-html", args=[shown.slug]),
        "height": height,
        "snippet": snippet,
        "hosted": bool(settings.SITE_URL),
    }
    return render(request, "standings/embeds/code.html", context)
