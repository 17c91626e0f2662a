"""The list of seasons, each one's table, and the director's changes to them."""

import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from league.access import Access
from league.basis import checklist_facts
from league.models import Club, Season
from league.queries.standings.display import board_display
from league.queries.standings.leaders import leader_board
from league.queries.standings.seasons import season_board, visible_seasons, with_events
from league.ranking.seasons import Method
from league.services.standings import seasons
from league.web.access import allow, caller
from league.web.caching import club_page
from league.web.forms import based_on, form_page, posted, refusals_on
from league.web.standings.forms import SeasonEventsForm, SeasonForm, WeightsForm

LEADERS_SHOWN = 5


def get_season(request: HttpRequest, slug: str) -> Season:
    return get_object_or_404(visible_seasons(request.user), slug=slug)


@allow(Access.PUBLIC)
@club_page
def all_seasons(request: HttpRequest) -> HttpResponse:
    linked = with_events(visible_seasons(request.user), request.user)
    listed = [(season, [link.event for link in links]) for season, links in linked]
    listed.sort(key=lambda one: one[1][0].date if one[1] else datetime.date.max, reverse=True)
    board = leader_board("this-year", request.user)
    context = {"seasons": listed, "leaders": board_display(board).everyone.top(LEADERS_SHOWN)}
    return render(request, "standings/seasons/seasons.html", context)


@allow(Access.PUBLIC)
@club_page
def one_season(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    board = season_board(season, request.user)
    events = list(board.events)
    context = {
        "season": season,
        "table": board.table,
        "display": board_display(board),
        "board": board,
        "events": events,
        "by_places": season.method == Method.PLACES,
        "teamless": sum(season.of_teams and not event.of_teams for event in events),
    }
    return render(request, "standings/seasons/season.html", context)


@allow(Access.DIRECTOR)
def new_season(request: HttpRequest) -> HttpResponse:
    initial = {"name": f"{Club.load().today().year} season", "published": True}
    form = SeasonForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            return redirect("season-events", seasons.create_season(caller(request), **form.cleaned_data).slug)
    context = {"form": form, "title": "New season", "button": "Next: choose its events"}
    return render(request, "standings/seasons/settings.html", context)


@allow(Access.DIRECTOR)
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    form = SeasonForm(posted(request), instance=get_season(request, slug))
    based_on(form, form.instance)
    if form.is_valid():
        with refusals_on(form):
            seasons.change_season(caller(request), form.instance, **form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect(season)
    context = {"form": form, "title": f"Settings of {season}", "button": "Save settings", "season": season}
    return render(request, "standings/seasons/settings.html", context)


@allow(Access.DIRECTOR)
def choose_events(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    form = based_on(SeasonEventsForm(posted(request), season), checklist_facts(seasons.event_ids(season)))
    if form.is_valid():
        seasons.change_season(caller(request), season, events=form.chosen())
        messages.success(request, "The season’s events are saved.")
        return redirect(season)
    return render(request, "standings/seasons/choose_events.html", {"form": form, "season": season})


@allow(Access.DIRECTOR)
def weigh_events(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    form = based_on(WeightsForm(posted(request), season), seasons.weight_facts(season))
    if form.is_valid():
        with refusals_on(form):
            seasons.change_season(caller(request), season, weights=form.weights())
            messages.success(request, "The weights are saved.")
            return redirect(season)
    lead = "An event’s points for places are multiplied by its weight: 2 doubles them, and 0.5 halves them."
    return form_page(request, form, f"Weights in {season}", "Save weights", lead=lead)


@allow(Access.DIRECTOR)
@require_POST
def delete_season(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    seasons.delete_season(caller(request), season)
    messages.success(request, f"{season} is deleted.")
    return redirect("seasons")
