"""House rules, rule cards, and the rules of an event."""

from league.web.rules import events, house

urlpatterns = [*events.urlpatterns, *house.urlpatterns]
