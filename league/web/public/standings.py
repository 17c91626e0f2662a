from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from league.access import Access
from league.models import Event
from league.queries.cards import event_rounds
from league.queries.cross_table import cross_table
from league.queries.standings import standings
from league.web.access import allow
from league.web.editions import event_page


@allow(Access.PUBLIC)
@event_page
def places(request: HttpRequest, event: Event) -> HttpResponse:
    context = {"event": event, "standings": standings(event), "order": event.order_in_words}
    return render(request, "public/standings.html", context)


@allow(Access.PUBLIC)
@event_page
def crossed(request: HttpRequest, event: Event) -> HttpResponse:
    rounds = event_rounds(event)
    crosses = [(table, cross_table(table, rounds)) for table in standings(event).tables]
    return render(request, "public/cross_table.html", {"event": event, "crosses": crosses})


urlpatterns = [
    path("events/<slug:slug>/standings/", places, name="standings"),
    path("events/<slug:slug>/cross-table/", crossed, name="cross-table"),
]
