"""Every route under /api/v1/. Each subject has one table, and no table hides a route of another."""

from django.urls import path, re_path

from league.api import docs
from league.api.club import urls as club
from league.api.events import urls as events
from league.api.exports import urls as exports
from league.api.imports import urls as imports
from league.api.live import urls as live
from league.api.notices import urls as notices
from league.api.referee import urls as referee
from league.api.rounds import urls as rounds
from league.api.sheets import urls as sheets
from league.api.standings import urls as standings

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
    path("", docs.RootView.as_view(), name="api"),
    path("schema/", docs.SchemaView.as_view(), name="api-schema"),
    path("docs/", docs.DocsView.as_view(), name="api-docs"),
    # Last, since it catches every address that lacks its closing slash.
    re_path(r"^.*[^/]\Z", docs.MissingSlash.as_view(), name="api-missing-slash"),
]
