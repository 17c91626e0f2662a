"""The night on every phone and on the wall."""

from league.api.live import codes, pads, room

urlpatterns = [*codes.urlpatterns, *pads.urlpatterns, *room.urlpatterns]
