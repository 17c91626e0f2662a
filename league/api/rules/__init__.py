"""Rules by name, an event's own rules, and everything that is printed."""

from league.api.rules import paper, rule_sets

urlpatterns = [*rule_sets.urlpatterns, *paper.urlpatterns]
