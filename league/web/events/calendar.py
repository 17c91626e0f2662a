"""Calendar feeds. A calendar program cannot sign in, so they hold published events only."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import conditional_page, require_safe

from league.access import Access
from league.files.exports.calendar import calendar_feed
from league.models import Club
from league.queries.events.calendar import calendar_entries
from league.queries.standings.members import visible_teams
from league.web.access import allow


@allow(Access.PUBLIC)
@require_safe
@conditional_page
def feed(request: HttpRequest, team_id: int | None = None) -> HttpResponse:
    club = Club.load()
    team = None if team_id is None else get_object_or_404(visible_teams(request.user), pk=team_id)
    name = f"{team.name} at {club.name}" if team else club.name
    content = calendar_feed(name, calendar_entries(team), club.zone, request.build_absolute_uri)
    return HttpResponse(content, "text/calendar; charset=utf-8", headers={"Cache-Control": "no-cache"})
