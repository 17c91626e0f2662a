"""The list of seasons, each one's table, and the director's changes to them."""

from django.contrib import messages
from django.db.models import Count, F, Max, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from league.access import Access
from league.errors import NeedsConfirmation
from league.models import Club, Season
from league.queries.standings.seasons import season_events, season_table, terms_in_words, visible_seasons
from league.queries.visibility import visible_events
from league.ranking.seasons import Method
from league.services.standings import seasons
from league.web.access import account, allow, is_confirmed
from league.web.forms import based_on, form_page, posted, refusals_on
from league.web.standings.forms import SeasonEventsForm, SeasonForm


def get_season(request: HttpRequest, slug: str) -> Season:
    return get_object_or_404(visible_seasons(request.user), slug=slug)


@allow(Access.PUBLIC)
@require_safe
def all_seasons(request: HttpRequest) -> HttpResponse:
    seen = Q(events__in=visible_events(request.user))
    listed = visible_seasons(request.user).annotate(
        event_count=Count("events", filter=seen),
        first=Min("events__date", filter=seen),
        last=Max("events__date", filter=seen),
    )
    latest = listed.order_by(F("last").desc(nulls_first=True), "-id")
    return render(request, "standings/seasons/seasons.html", {"seasons": latest})


@allow(Access.PUBLIC)
@require_safe
def one_season(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    events = list(season_events(season, request.user))
    context = {
        "season": season,
        "table": season_table(season, request.user),
        "terms": terms_in_words(season),
        "events": events,
        "hidden": sum(not event.published for event in events),
        "teamless": sum(season.of_teams and not event.of_teams for event in events),
        "mixed_units": season.method == Method.MARKS and len({event.rules.unit for event in events}) > 1,
    }
    return render(request, "standings/seasons/season.html", context)


@allow(Access.DIRECTOR)
def new_season(request: HttpRequest) -> HttpResponse:
    initial = {"name": f"{Club.load().today().year} season", "published": True}
    form = SeasonForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            return redirect(
                "season-events", seasons.create_season(account(request), **form.cleaned_data).slug
            )
    return form_page(request, form, "New season", "Next: choose its events")


@allow(Access.DIRECTOR)
def settings(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    form = SeasonForm(posted(request), instance=get_season(request, slug))
    based_on(form, form.instance)
    if form.is_valid():
        with refusals_on(form):
            seasons.change_season(account(request), form.instance, **form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect(season)
    context = {"form": form, "title": f"Settings of {season}", "button": "Save settings", "season": season}
    return render(request, "standings/seasons/settings.html", context)


@allow(Access.DIRECTOR)
def choose_events(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    form = based_on(SeasonEventsForm(posted(request), season), seasons.event_facts(season))
    if form.is_valid():
        seasons.change_season(
            account(request), season, events=form.chosen(), events_basis=form.cleaned_data["basis"]
        )
        messages.success(request, "The season’s events are saved.")
        return redirect(season)
    return render(request, "standings/seasons/choose_events.html", {"form": form, "season": season})


@allow(Access.DIRECTOR)
@require_POST
def delete_season(request: HttpRequest, slug: str) -> HttpResponse:
    season = get_season(request, slug)
    if not is_confirmed(request):
        effects = [f"{season} goes, with its settings.", "Its events stay, with all their results."]
        raise NeedsConfirmation("Deleting a season cannot be undone.", effects=effects)
    seasons.delete_season(account(request), season)
    messages.success(request, f"{season} is deleted.")
    return redirect("seasons")
