"""Seasons, each player's and team's figures, ratings and the calendar."""

from league.api.seasons import calendars, members, tables

urlpatterns = [*tables.urlpatterns, *members.urlpatterns, *calendars.urlpatterns]
