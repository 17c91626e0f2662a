"""The page that a table's QR code opens. Its script does the rest through the API."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.access import Access
from league.http import throttling
from league.http.qr_links import SECRET_HEADERS
from league.queries.lookups import find_link
from league.web.access import allow


@allow(Access.LINK)
@require_safe
def pad(request: HttpRequest, token: str) -> HttpResponse:
    if link := throttling.look_up(request, token, find_link):
        context = {"event": link.event, "link": link, "strokes": range(8), "suits": "0123456"}
        response = render(request, "live/pad.html", context)
    else:
        response = render(request, "live/no_pad.html", status=404)
    for name, value in SECRET_HEADERS.items():
        response[name] = value
    return response
