from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from league.access import Access
from league.models import Event, Player, Team
from league.queries.events import published_rounds
from league.services.draws import request_draw
from league.services.entrants import take_attendance
from league.web.access import account, allow, get_event
from league.web.forms import posted, refusals_on

_TEAM_LINES = "One team on each line: “Ann & Bo”, or “Deuces Wild: Ann, Bo”, or just a team’s name."


class AttendanceForm(forms.Form):
    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data)
        entered = list(event.entrants.values_list("team" if event.of_teams else "player", flat=True))
        roster = (Team if event.of_teams else Player).objects.filter(Q(active=True) | Q(pk__in=entered))
        self.fields["came"] = forms.ModelMultipleChoiceField(
            roster,
            label="Tick who is here",
            initial=entered,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.fields["names"] = forms.CharField(
            label="Type or paste anybody new",
            help_text=_TEAM_LINES if event.of_teams else "One name on each line.",
            required=False,
            widget=forms.Textarea({"rows": 6}),
        )


@allow(Access.DIRECTOR)
def entrants(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)
    form = AttendanceForm(posted(request), event)
    if form.is_valid():
        with refusals_on(form):
            entered = take_attendance(account(request), event, **form.cleaned_data)
            if "draw" in request.POST and (stage := event.stages.first()):
                return redirect("draw", slug, request_draw(account(request), stage).pk)
            messages.success(request, f"Saved: {len(entered)} entered.")
            return redirect("entrants", slug)
    context = {"event": event, "form": form, "drawn": published_rounds(event).exists()}
    return render(request, "setup/entrants.html", context)


urlpatterns = [path("events/<slug:slug>/entrants/", entrants, name="entrants")]
