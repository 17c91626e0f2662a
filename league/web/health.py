"""The health check that a host polls."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from league.access import Access
from league.models import Club
from league.web.access import allow


@allow(Access.PUBLIC)
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Report whether the site can serve. Redis is not asked, since the site serves without it."""
    try:
        Club.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
