from django.urls import path

from league.api.events import calendar, entrants, events, stages, starting
from league.api.views import routes

urlpatterns = [
    path("starting-points/", starting.Starting.as_view({"get": "points"}), name="api-starting-points"),
    path("starting-points/start/", starting.Starting.as_view({"post": "start"}), name="api-start-event"),
    path("format-suggestions/", starting.Starting.as_view({"get": "suggest"}), name="api-format-suggestions"),
    path("calendar/", calendar.CalendarEntries.as_view({"get": "list"}), name="api-calendar"),
    *routes("events/<slug:slug>/entrants", entrants.EventEntrants, "entrant"),
    *routes("events", events.Events, "event"),
    *routes("events/<slug:slug>/stages", stages.Stages, "stage"),
]
