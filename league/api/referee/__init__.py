"""The referee's rulings, and the replays that are attached to sheets."""

from league.api.referee import replays, rulings

urlpatterns = [*rulings.urlpatterns, *replays.urlpatterns]
