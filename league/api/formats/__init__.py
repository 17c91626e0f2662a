"""Starting points, brackets, and the changes that a night brings."""

from league.api.formats import brackets, entrants, rounds, starting

urlpatterns = [*starting.urlpatterns, *brackets.urlpatterns, *entrants.urlpatterns, *rounds.urlpatterns]
