"""Finding one's way: the schema, its browsable docs, and addresses that are nearly right."""

from functools import cache

from django.http import Http404, HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from rest_framework.request import Request

from league.access import Access
from league.api.cors import CrossOriginView

_RECIPE = """

### Show standings on your own site

1. `GET /api/v1/events/` lists the events. Take a `slug`.
2. `GET /api/v1/events/{slug}/standings/` has the `rows`. Any website may fetch both.

### Keep a copy of the matches

1. `GET /api/v1/events/{slug}/matches/?changed_since=2000-01-01T00:00:00Z`, and follow `next`.
2. Ask again with the first page's `as_of`. Replace those in `results`, and drop those in `removed`.
   If `start_again` is true, drop all the others too.

### Run an event

1. `POST /api/v1/tokens/` with `username` and `password`. Send its `token` as `Authorization: Bearer TOKEN`.
2. `POST /api/v1/events/` with a `name`, and `"published": true` to let the public read it.
   The rest is under `/api/v1/events/{slug}/`.
3. `POST entrants/attendance/` with `names`, one team to a line.
4. `POST draws/` with the `id` from `GET stages/` as `stage`. Once `GET draws/{id}/` has the `status`
   `ready`, `POST draws/{id}/publish/`.
5. For each of `GET matches/?decided=false`, `POST matches/{id}/games/1/versions/` with
   `{"base": 0, "final": [7, 4]}`.
"""


@cache
def _schema() -> bytes:
    """The OpenAPI document, built once: it takes most of a second, and anyone may ask for it."""
    from drf_spectacular.renderers import OpenApiJsonRenderer

    from league.api.schema import Generator

    schema = Generator().get_schema(public=True)  # type: ignore[no-untyped-call]
    schema["info"]["description"] += _RECIPE
    return bytes(OpenApiJsonRenderer().render(schema))


class Signpost(CrossOriginView):
    access = Access.PUBLIC
    schema = None


class SchemaView(Signpost):
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(_schema(), content_type="application/json")


class DocsView(Signpost):
    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "api/docs.html")


class RootView(Signpost):
    def get(self, request: Request) -> HttpResponse:
        return redirect("api-docs")


class MissingSlash(Signpost):
    """Adds a closing slash with a 308. On Django's own 301, clients turn a write into a read."""

    authentication_classes = ()

    def get(self, request: Request) -> HttpResponse:
        if not is_valid_path(f"{request.path_info}/"):
            raise Http404
        address = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(address, preserve_request=True)

    post = put = patch = delete = get
