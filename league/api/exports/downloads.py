"""The files of events, seasons and leader boards, the templates for imports, and the static copy."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.schema_notes import PAPER
from league.api.views import EventResource, Resource
from league.files.exports.downloads import MEDIA_TYPES, paper_size
from league.files.exports.event_files import event_file
from league.files.exports.standings_files import standings_file
from league.files.static_copy import CopyStage, ask_for_copy, copy_status, zip_response
from league.http.snapshots import public_file
from league.imports.samples import sample_table
from league.models import Import
from league.queries.standings.leaders import shared_board

_ABOUT = {
    "standings": "The standings, with their cut lines and the figures that decide.",
    "schedule": "A row for each game and bye, which imports as final scores.",
    "winners": "The winners of a finished event.",
    "hands": "A row for each hand, which imports as hand-by-hand sheets.",
}
_FORMS = {
    "csv": "This table imports as a roster.",
    "xlsx": "This table imports as a roster.",
    "png": "The picture has the first 24 places.",
    "txt": "These words are for pasting into a message.",
    "pdf": "Each stage and pool is printed, up to 32 entrants, and past that the overall table.",
    "html": "The page is one file, with no script, picture or link.",
}


def _answers(suffix: str) -> dict[tuple[int, str], Any]:
    return {(200, MEDIA_TYPES.get(suffix, f"application/{suffix}").partition(";")[0]): OpenApiTypes.BINARY}


def event_view(table: str, suffix: str) -> Callable[..., HttpResponseBase]:
    """The view of one file. Each has a class of its own, to state its media type in the schema."""

    class EventFile(EventResource):
        tag = "exports"
        access = Access.PUBLIC

        @extend_schema(
            description=f"{_ABOUT[table]} {_FORMS[suffix]}" if table == "standings" else _ABOUT[table],
            parameters=[PAPER] if suffix == "pdf" else [],
            responses=_answers(suffix),
        )
        def retrieve(self, request: Request, slug: str) -> HttpResponse:
            paper = request.query_params.get("paper") if suffix == "pdf" else None
            return public_file(request, event_file, self.event, table, suffix, paper)

    return EventFile.as_view({"get": "retrieve"})


def board_view(kind: str, suffix: str) -> Callable[..., HttpResponseBase]:
    class BoardFile(Resource):
        tag = "exports"
        access = Access.PUBLIC

        @extend_schema(parameters=[PAPER] if suffix == "pdf" else [], responses=_answers(suffix))
        def retrieve(self, request: Request, slug: str) -> HttpResponse:
            """The table to hand out. It counts only published events, whoever asks."""
            paper = paper_size(request.query_params.get("paper")) if suffix == "pdf" else None
            return public_file(request, standings_file, shared_board(kind, slug, request.user), suffix, paper)

    return BoardFile.as_view({"get": "retrieve"})


def template_view(kind: str, suffix: str) -> Callable[..., HttpResponseBase]:
    class Template(Resource):
        tag = "imports"
        access = Access.DIRECTOR

        @extend_schema(responses=_answers(suffix))
        def retrieve(self, request: Request) -> HttpResponse:
            """The usual columns for this kind of import, with sample rows."""
            return sample_table(Import.Kind(kind)).saved_as(suffix).response()

    return Template.as_view({"get": "retrieve"})


class CopyStatusSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(
        CopyStage.choices, help_text="`none` until a copy of today’s site is asked for."
    )
    progress = serializers.IntegerField(help_text="In percent.")
    error = serializers.CharField(help_text="Why it failed, if it did.")
    size = serializers.IntegerField(allow_null=True, help_text="In bytes, once it is ready.")


class StaticCopy(Resource):
    keeps_receipts = False
    serializer_class = CopyStatusSerializer
    tag = "exports"
    access = Access.DIRECTOR

    def progress(self, request: Request) -> Response:
        """How far the website copy has come."""
        return self.shown(copy_status())

    @extend_schema(request=None, responses={202: CopyStatusSerializer})
    def make(self, request: Request) -> Response:
        """Start making the website copy. Poll this address until it is ready, then get `site.zip`."""
        ask_for_copy(self.by)
        return self.shown(copy_status(), status=202)

    @extend_schema(responses=_answers("zip"))
    def retrieve(self, request: Request) -> HttpResponseBase:
        """The public site as files that need no server. Unless one is ready, it is sent while being made."""
        return zip_response()
