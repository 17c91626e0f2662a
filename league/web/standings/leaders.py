"""The leader board of a month, a year or any dates."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.access import Access
from league.queries.standings.display import board_display
from league.queries.standings.leaders import TEAMS, leader_board, months_played
from league.web.access import allow
from league.web.caching import club_page
from league.web.standings.forms import LeadersForm

MAX_EVENTS_LISTED = 60  # The latest, which is over a year of a weekly club.


@allow(Access.PUBLIC)
@club_page
def leaders(request: HttpRequest, slug: str) -> HttpResponse:
    board = leader_board(slug, request.user)
    events = list(board.events)
    context = {
        "board": board,
        "season": board.season,
        "table": board.table,
        "display": board_display(board),
        "events": events[:MAX_EVENTS_LISTED],
        "earlier_count": len(events[MAX_EVENTS_LISTED:]),
        "of_people": slug.removeprefix(TEAMS),
        "of_teams": TEAMS + slug.removeprefix(TEAMS),
    }
    return render(request, "standings/seasons/leaders.html", context)


@allow(Access.PUBLIC)
@club_page
def choose_dates(request: HttpRequest) -> HttpResponse:
    form = LeadersForm(request.GET if "since" in request.GET else None)
    if form.is_valid():
        return redirect("leaders", "{since}-to-{until}".format(**form.cleaned_data))
    context = {"form": form, "months": months_played(request.user)}
    return render(request, "standings/seasons/choose_leaders.html", context)
