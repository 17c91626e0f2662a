"""The pages that say who came to an event."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.access import Access
from league.models import Account, Event, Player, Stage, Team
from league.queries.events.attendance import unseated
from league.queries.visibility import entrants_by_name, open_draws, published_rounds
from league.services.club.pasted_names import add_listed_players
from league.services.events.entrants import draw_partners, take_attendance
from league.services.events.late_arrivals import take_late_attendance
from league.services.rounds.draws import request_draw
from league.web.access import account, allow, get_event, is_confirmed
from league.web.forms import CheckedField, posted, refusals_on

_TEAM_LINES = "One team on each line: “Ann & Bo”, or “Deuces Wild: Ann, Bo”, or just a team’s name."


class AttendanceForm(forms.Form):
    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data)
        entered = list(event.entrants.values_list("team" if event.of_teams else "player", flat=True))
        roster = (Team if event.of_teams else Player).objects.filter(Q(active=True) | Q(pk__in=entered))
        self.fields["came"] = CheckedField(roster, label="Tick who is here", initial=entered, required=False)
        self.fields["names"] = forms.CharField(
            label="Type or paste anybody new",
            help_text=_TEAM_LINES if event.of_teams else "One name on each line.",
            required=False,
            widget=forms.Textarea({"rows": 6}),
        )


class PartnersForm(forms.Form):
    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data)
        lineups = event.entrants.values_list("first_player", "second_player")
        self.fields["players"] = CheckedField(
            Player.objects.filter(active=True),
            label="Tick who is here",
            initial=[player for lineup in lineups for player in lineup],
            required=False,
        )
        self.fields["names"] = forms.CharField(
            label="Type or paste anybody new",
            help_text="One name on each line.",
            required=False,
            widget=forms.Textarea({"rows": 4}),
        )


@allow(Access.DIRECTOR)
def entrants(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)
    form = AttendanceForm(posted(request), event)
    drawn = published_rounds(event).exists()
    if form.is_valid():
        with refusals_on(form):
            by, came = account(request), form.cleaned_data
            if drawn:
                entered = take_late_attendance(by, event, confirmed=is_confirmed(request), **came)
            else:
                entered = take_attendance(by, event, **came)
            if "draw" in request.POST and (stage := event.stages.first()):
                return _draw_first_round(by, stage)
            if "suggest" in request.POST:
                return redirect("suggest-format", slug)
            messages.success(request, f"Saved: {len(entered)} entered.")
            return after_change(event)
    context = {
        "event": event,
        "form": form,
        "drawn": drawn,
        "entered": entrants_by_name(event),
        "unseated": set(unseated(event).values_list("pk", flat=True)),
    }
    return render(request, "events/entrants.html", context)


@allow(Access.DIRECTOR)
def partners(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)
    form = PartnersForm(posted(request), event)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            listed = add_listed_players(account(request), form.cleaned_data["names"])
            teams = draw_partners(account(request), event, [*form.cleaned_data["players"], *listed])
            messages.success(request, f"The teams are drawn: {', '.join(map(str, teams))}.")
            return redirect("entrants", slug)
    return render(request, "events/partners.html", {"event": event, "form": form})


def after_change(event: Event) -> HttpResponse:
    """Redirect after a change of entrants: to the draw that it called for, if there is one."""
    draw = open_draws(event).first()
    return redirect("draw", event.slug, draw.pk) if draw else redirect("entrants", event.slug)


def _draw_first_round(by: Account, stage: Stage) -> HttpResponse:
    if stage.traits.by_hand:
        return redirect("seat-by-hand", stage.event.slug, stage.pk)
    return redirect("draw", stage.event.slug, request_draw(by, stage).pk)
