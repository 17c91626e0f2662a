"""Typing in paper sheets, and the history of what was typed."""

from league.web.entry import history, sheet

urlpatterns = [*sheet.urlpatterns, *history.urlpatterns]
