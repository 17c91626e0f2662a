"""Pages for the formats beyond a round robin, and for the changes that a night brings."""

from league.web.formats import brackets

urlpatterns = [*brackets.urlpatterns]
