"""The REST API. Views parse a request, call a service, and present a query; they hold no rules.

A resource is a `Resource` (or `EventResource`) from `views`, with serializers on `shapes.Shape`,
and `urlpatterns` at the foot of its module. `entrants` is a short example.
"""
