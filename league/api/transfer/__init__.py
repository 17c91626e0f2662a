"""Spreadsheets in, and standings and the whole public site out."""

from league.api.transfer import downloads, imports

urlpatterns = [*imports.urlpatterns, *downloads.urlpatterns]
