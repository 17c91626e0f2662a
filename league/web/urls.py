"""Every page. Each subject has one table, and no table hides a route of another."""

from django.urls import path

from league.web.club import urls as club
from league.web.events import urls as events
from league.web.exports import urls as exports
from league.web.health import healthz
from league.web.help import help_page
from league.web.imports import urls as imports
from league.web.live import urls as live
from league.web.notices import urls as notices
from league.web.referee import urls as referee
from league.web.rounds import urls as rounds
from league.web.sheets import urls as sheets
from league.web.standings import urls as standings

# Spliced, since each level of `include` keeps its own copy of every name below it.
urlpatterns = [
    *live.urlpatterns,  # First only for speed: these are polled.
    *club.urlpatterns,
    *events.urlpatterns,
    *rounds.urlpatterns,
    *sheets.urlpatterns,
    *standings.urlpatterns,
    *notices.urlpatterns,
    *imports.urlpatterns,
    *exports.urlpatterns,
    *referee.urlpatterns,
    path("help/", help_page, name="help"),
    path("help/<slug:page>/", help_page, name="help"),
    path("healthz", healthz, name="healthz"),
]
