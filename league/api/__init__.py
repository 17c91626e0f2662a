"""The REST API. Views parse a request, call a service, and present a query; they hold no rules.

A resource is a `Resource` (or `EventResource`) from `views`, routed in its subject's `urls.py`.
Its serializers name every field, on the bases in `serializers`. `events.entrants` is an example.
"""
