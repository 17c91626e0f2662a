"""What anyone can read."""

from league.web.public import front, rounds, standings

urlpatterns = [*front.urlpatterns, *rounds.urlpatterns, *standings.urlpatterns]
