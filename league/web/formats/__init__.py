"""Pages for the formats beyond a round robin, and for the changes that a night brings."""

from league.web.formats import brackets, by_hand, changes

urlpatterns = [*brackets.urlpatterns, *by_hand.urlpatterns, *changes.urlpatterns]
