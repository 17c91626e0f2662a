"""The front page and the list of events."""

import datetime

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.access import Access
from league.models import Club, Match, Outcome, Round
from league.queries.visibility import visible_events
from league.services.club.accounts import has_director
from league.web.access import allow
from league.web.club.welcome import is_first_visit, welcome

SHOWN = 6
# An event that was left unfinished is not "now playing" for ever.
STILL_WARM = datetime.timedelta(days=21)


@allow(Access.PUBLIC)
def front(request: HttpRequest) -> HttpResponse:
    if not settings.DEMO and is_first_visit(request):
        return welcome(request)
    club = Club.load()
    today, events = club.today(), visible_events(request.user)
    unplayed = Match.objects.published().filter(
        round__stage__event=OuterRef("pk"), outcome=Outcome.NOT_PLAYED
    )
    leagues = Round.objects.filter(date__gte=today - STILL_WARM).values("stage__event")
    warm = events.filter(Q(date__range=(today - STILL_WARM, today)) | Q(pk__in=leagues))
    running = list(warm.filter(Q(date=today) | Exists(unplayed), date__lte=today)[:SHOWN])
    rest = events.exclude(pk__in=[event.pk for event in running])
    coming = list(rest.filter(date__gt=today).reverse()[:SHOWN])
    past = list(rest.filter(date__lte=today)[:SHOWN])
    context = {
        "club": club,
        "today": today,
        "running": running,
        "coming": coming,
        "past": past,
        "last": events.filter(date__lte=today).first() if request.user.is_authenticated else None,
        "needs_director": not (running or coming or past or has_director()),
    }
    return render(request, "events/front.html", context)


@allow(Access.PUBLIC)
def events(request: HttpRequest) -> HttpResponse:
    page = Paginator(visible_events(request.user), 50).get_page(request.GET.get("page"))
    return render(request, "events/events.html", {"page": page})
