"""What lasts longer than a night: seasons, players, teams, ratings, embedded tables and calendars."""

from league.web.seasons import calendars, embeds, members, tables

urlpatterns = [*calendars.urlpatterns, *embeds.urlpatterns, *members.urlpatterns, *tables.urlpatterns]
