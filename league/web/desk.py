"""The one page that whoever runs the night keeps open."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from league.access import Access
from league.models import Event
from league.queries.progress import current_rounds, next_step
from league.web.access import allow
from league.web.editions import event_page


@allow(Access.SCORER)
@event_page
def desk(request: HttpRequest, event: Event) -> HttpResponse:
    context = {
        "event": event,
        "round_cards": current_rounds(event),
        "step": next_step(event),
        "in_marks": event.kept_as_all,
    }
    return render(request, "desk/desk.html", context)


urlpatterns = [path("events/<slug:slug>/desk/", desk, name="desk")]
