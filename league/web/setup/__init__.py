"""The director's pages for an event: its settings, who came, and the draw."""

from league.web.setup import draws, entrants, events, rounds, stages, starting, ties

urlpatterns = [
    *starting.urlpatterns,
    *events.urlpatterns,
    *stages.urlpatterns,
    *entrants.urlpatterns,
    *draws.urlpatterns,
    *rounds.urlpatterns,
    *ties.urlpatterns,
]
