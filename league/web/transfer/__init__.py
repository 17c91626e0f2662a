"""Spreadsheets in, and standings and the whole public site out."""

from league.web.transfer import imports, sharing

urlpatterns = [*imports.urlpatterns, *sharing.urlpatterns]
