"""The night on every phone and on the wall."""

from league.phones import sheet_links
from league.web.live import codes, pad, seat, wall

__all__ = ["sheet_links", "urlpatterns"]

urlpatterns = [*codes.urlpatterns, *pad.urlpatterns, *seat.urlpatterns, *wall.urlpatterns]
