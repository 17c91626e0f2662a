"""An event's files, the templates for imports, and the static copy."""

from typing import Any

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from league.access import Access
from league.api.views import EventResource, Resource
from league.files.exports.downloads import MEDIA_TYPES
from league.files.exports.event_files import event_file
from league.files.static_copy import zip_response
from league.imports.samples import sample_table
from league.models import Club, Import

_PAPER = OpenApiParameter("paper", enum=Club.Paper.values, description="The club’s, unless given.")
_ABOUT = {
    "standings": "The standings. As a table, they import as a roster.",
    "schedule": "A row for each game and bye, which imports as final scores.",
    "hands": "A row for each hand, which imports as hand-by-hand sheets.",
}


def _answers(suffix: str) -> dict[tuple[int, str], Any]:
    return {(200, MEDIA_TYPES.get(suffix, f"application/{suffix}").partition(";")[0]): OpenApiTypes.BINARY}


def event_route(table: str, suffix: str) -> URLPattern:
    class EventFile(EventResource):
        tag = "exports"
        access = Access.PUBLIC

        @extend_schema(
            description=_ABOUT[table], parameters=[_PAPER] * (suffix == "pdf"), responses=_answers(suffix)
        )
        def retrieve(self, request: Request, slug: str) -> HttpResponse:
            return event_file(self.event, table, suffix, request.query_params.get("paper"))

    view = EventFile.as_view({"get": "retrieve"})
    return path(f"events/<slug:slug>/{table}.{suffix}", view, name=f"api-{table}-{suffix}")


def template_route(kind: Import.Kind, suffix: str) -> URLPattern:
    class Template(Resource):
        tag = "imports"
        access = Access.DIRECTOR

        @extend_schema(responses=_answers(suffix))
        def retrieve(self, request: Request) -> HttpResponse:
            """The usual columns for this kind of import, with sample rows."""
            return sample_table(kind).saved_as(suffix).response()

    view = Template.as_view({"get": "retrieve"})
    return path(f"imports/templates/{kind}.{suffix}", view, name=f"api-{kind}-template-{suffix}")


class StaticCopy(Resource):
    tag = "exports"
    access = Access.DIRECTOR

    @extend_schema(responses=_answers("zip"))
    def retrieve(self, request: Request) -> HttpResponseBase:
        """The public site as files that need no server. It is sent while it is being made."""
        return zip_response()
