"""Bare tables that other sites may frame. They hold no form, so a frame can trick nobody into a click."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from league.access import Access
from league.models import Event, Season
from league.queries.standings.event import standings
from league.queries.standings.seasons import season_table, terms_in_words
from league.web.access import allow, get_event
from league.web.caching import event_page
from league.web.standings.seasons import get_season

_FRAME, _ROW, _TALLEST = 320, 56, 900


@allow(Access.PUBLIC)
@xframe_options_exempt
@event_page
def event_table(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "standings/embeds/event.html", {"event": event, "standings": standings(event)})


@allow(Access.PUBLIC)
@xframe_options_exempt
@require_safe
def season_embed(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    # The director's preview shows what visitors will see.
    context = {
        "season": season,
        "table": season_table(season, AnonymousUser()),
        "terms": terms_in_words(season),
    }
    return render(request, "standings/embeds/season.html", context)


@allow(Access.PUBLIC)
@require_safe
def event_code(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)
    return _code(request, event, "embed", sum(len(table.rows) for table in standings(event).tables))


@allow(Access.PUBLIC)
@require_safe
def season_code(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    return _code(request, season, "season-embed", len(season_table(season, AnonymousUser()).rows))


def _code(request: HttpRequest, shown: Event | Season, route: str, rows: int) -> HttpResponse:
    address = reverse(route, args=[shown.slug])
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
        "height": height,
        "snippet": snippet,
        "hosted": bool(settings.SITE_URL),
    }
    return render(request, "standings/embeds/code.html", context)
