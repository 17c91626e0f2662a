"""A player finds their name once. A cookie then remembers them, at this event and the next."""

import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from league.access import Access
from league.errors import Refused
from league.http.etags import live_headers, unless_seen
from league.models import Event
from league.queries.edition_cache import once_an_edition
from league.queries.live.clock import round_clock
from league.queries.live.whereabouts import Attendee, whereabouts
from league.queries.standings.event import standings
from league.web.access import allow, get_event

COOKIE = "who"
REMEMBERED_FOR = datetime.timedelta(days=365)


@allow(Access.PUBLIC)
@require_http_methods(["GET", "HEAD", "POST"])
def my_seat(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)
    people = whereabouts(event)
    if request.method == "POST":
        return _remember(request, event, people)
    me = people.get(request.COOKIES.get(COOKIE, ""))
    clock = round_clock(event)
    context = {"event": event, "clock": clock}
    if me is None:
        names = {**context, "people": people.values()}
        headers = live_headers((event.edition, clock))
        return unless_seen(request, headers, lambda: render(request, "live/names.html", names))

    finished = not me.sittings and _is_over(event)

    def draw() -> HttpResponse:
        return render(request, "live/my_seat.html", {**context, "me": me, "finished": finished})

    # Most results change nothing for most of the room, whose phones then need no new page.
    shown = (me, event.announcement, clock, event.name, finished)
    return unless_seen(request, live_headers(shown), draw)


@once_an_edition
def _is_over(event: Event) -> bool:
    return standings(event).finished


def _remember(request: HttpRequest, event: Event, people: dict[str, Attendee]) -> HttpResponse:
    response = redirect("my-seat", event.slug)
    who = request.POST.get("who", "")
    if not who:
        response.delete_cookie(COOKIE, samesite="Lax")
    elif who in people:
        secure = request.is_secure()
        response.set_cookie(COOKIE, who, max_age=REMEMBERED_FOR, httponly=True, samesite="Lax", secure=secure)
    else:
        raise Refused("That name is not in this event any more. Choose again, or ask the desk.")
    return response
