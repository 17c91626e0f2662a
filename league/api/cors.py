"""Letting a script on any website read what the public can."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from rest_framework.views import APIView

from league.access import Access
from league.api.auth import view_access


class CrossOriginView(APIView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # A browser asks with OPTIONS before it lets a script send If-None-Match.
        asking = request.method == "OPTIONS"
        method = request.headers.get("Access-Control-Request-Method") if asking else request.method
        # Not by `request.user`, which would try again an authentication that has just failed.
        anonymous = not (
            settings.SESSION_COOKIE_NAME in request.COOKIES or "Authorization" in request.headers
        )
        if not (anonymous and method in ("GET", "HEAD") and view_access(self, "GET") == Access.PUBLIC):
            return super().dispatch(request, *args, **kwargs)
        response = (
            HttpResponse(status=204, headers={"Access-Control-Allow-Headers": "If-None-Match"})
            if asking
            else super().dispatch(request, *args, **kwargs)
        )
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Expose-Headers"] = "ETag"
        return response
