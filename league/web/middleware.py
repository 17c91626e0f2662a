"""What every response gets: a content security policy, and an explanation of an outage."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.log import log_response

from league.hosting.outages import outage_behind
from league.web.errors import unavailable

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)


def content_security_policy(get_response: Handler) -> Handler:
    """Forbid inline script, and anything from any other host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


class ExplainOutages:
    """Answers a full disk or a lost database with a page that says so, and one line in the log."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        outage = outage_behind(error)
        if outage is None:
            return None
        response = unavailable(request, outage)
        log_response("%s: %s", outage.title, str(error), response=response, request=request)
        return response
