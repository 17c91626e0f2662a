"""The night on every phone and on the wall."""

from league.phones import sheet_links
from league.web.live import pad

__all__ = ["sheet_links", "urlpatterns"]

urlpatterns = [*pad.urlpatterns]
