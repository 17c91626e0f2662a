"""The director's pages for an event: its settings, who came, and the draw."""

from league.web.setup import draws, entrants, events, ties

urlpatterns = [*events.urlpatterns, *entrants.urlpatterns, *draws.urlpatterns, *ties.urlpatterns]
