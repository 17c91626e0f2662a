from django.http import HttpRequest, HttpResponse
from django.urls import path

from league.access import Access
from league.web.access import allow


@allow(Access.LINK)
def pad(request: HttpRequest, token: str) -> HttpResponse:
    return HttpResponse(status=404)


urlpatterns = [path("t/<slug:token>/", pad, name="pad")]
