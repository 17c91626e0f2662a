"""The routes for events, their stages and their entrants."""

from django.urls import path

from league.web.events import calendar, entrant, entrants, front, rules, settings, stages, starting

urlpatterns = [
    path("events/new/", starting.new_event, name="new-event"),
    path("events/<slug:slug>/suggest/", starting.suggest_format, name="suggest-format"),
    path("calendar.ics", calendar.feed, name="calendar"),
    path("teams/<int:team_id>/calendar.ics", calendar.feed, name="team-calendar"),
    path("events/<slug:slug>/entrants/<int:entrant_id>/", entrant.entrant_page, name="entrant"),
    path("events/<slug:slug>/entrants/<int:entrant_id>/withdraw/", entrant.withdraw, name="withdraw-entrant"),
    path(
        "events/<slug:slug>/entrants/<int:entrant_id>/reinstate/", entrant.reinstate, name="reinstate-entrant"
    ),
    path("events/<slug:slug>/entrants/<int:entrant_id>/admit/", entrant.admit, name="admit-entrant"),
    path("events/<slug:slug>/entrants/", entrants.entrants, name="entrants"),
    path("events/<slug:slug>/entrants/partners/", entrants.partners, name="draw-partners"),
    path("", front.front, name="front"),
    path("events/", front.events, name="events"),
    path("events/<slug:slug>/rules/", rules.card, name="event-rules"),
    path("events/<slug:slug>/rules/card.pdf", rules.card_pdf, name="event-rules-pdf"),
    path("events/<slug:slug>/rules/change/", rules.change, name="change-event-rules"),
    path("events/<slug:slug>/repeat/", settings.repeat_event, name="repeat-event"),
    path("events/<slug:slug>/setup/", settings.overview, name="event-setup"),
    path("events/<slug:slug>/settings/", settings.settings, name="event-settings"),
    path("events/<slug:slug>/delete/", settings.delete_event, name="delete-event"),
    path("events/<slug:slug>/stages/new/", stages.add, name="add-stage"),
    path("events/<slug:slug>/stages/<int:stage_id>/", stages.change, name="stage-settings"),
    path("events/<slug:slug>/stages/<int:stage_id>/end/", stages.end, name="end-stage"),
    path("events/<slug:slug>/stages/<int:stage_id>/remove/", stages.remove, name="remove-stage"),
]
