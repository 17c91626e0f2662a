"""The pages. A view parses the request, calls a service or a query, and presents the answer."""
