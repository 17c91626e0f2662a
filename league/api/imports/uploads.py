"""An import: send the file, poll until it is checked, read the preview, and confirm or discard it."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.parsers import JSONParser
from league.api.serializers import StrictModelSerializer, StrictSerializer
from league.api.views import Resource
from league.errors import Refused
from league.imports import uploads
from league.imports.planning.names import NearMiss
from league.imports.running import begin, receive
from league.imports.uploads import SHOWN, all_imports, preview_rows
from league.limits import MAX_NAME_LENGTH
from league.models import Event, Import, ImportRow


class NearMissSerializer(StrictSerializer):
    """A new name that may be another spelling of a known one."""

    index = serializers.IntegerField(help_text="What to list in `accept`.")
    kind = serializers.ChoiceField(["player", "team"])
    written = serializers.CharField()
    like = serializers.CharField()
    accepted = serializers.BooleanField()


class ImportChoicesSerializer(StrictSerializer):
    event = serializers.SlugRelatedField(
        slug_field="slug",
        queryset=Event.objects.all(),
        required=False,
        allow_null=True,
        help_text="Where all the games go. Without it, each row names its event and date.",
    )
    rules_name = serializers.CharField(
        required=False, max_length=MAX_NAME_LENGTH, help_text="A preset or house rules, for new events."
    )
    published = serializers.BooleanField(required=False, help_text="Whether new events are public.")
    time_called = serializers.BooleanField(
        required=False, help_text="Count a game that stops short as time called."
    )
    day_first = serializers.BooleanField(
        required=False, allow_null=True, help_text="How to read a date such as 03/04/2026."
    )
    encoding = serializers.CharField(
        required=False,
        allow_blank=True,
        help_text="Such as mac-roman. Empty finds UTF-8, -16, -32 or cp1252.",
    )


class NewImportSerializer(ImportChoicesSerializer):
    kind = serializers.ChoiceField(Import.Kind.choices)
    file = serializers.FileField(required=False, allow_empty_file=True, help_text="CSV, TSV, xlsx or ods.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="In place of a file.")


class ImportAnswerSerializer(ImportChoicesSerializer):
    accept = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        help_text="The index of every near miss that is indeed the same name.",
    )


class ImportSerializer(StrictModelSerializer):
    event = serializers.SlugRelatedField[Event](slug_field="slug", read_only=True, allow_null=True)
    counts = serializers.DictField(
        child=serializers.IntegerField(),
        read_only=True,
        help_text="Rows by fate and `warned`, and the `events`, `teams` and `players` that are new.",
    )
    near_misses = serializers.SerializerMethodField()

    class Meta:
        model = Import
        fields = (
            "id",
            "kind",
            "name",
            "made_at",
            *uploads.CHOICES,
            "status",
            "progress",
            "message",
            "counts",
            "near_misses",
        )

    @extend_schema_field(NearMissSerializer(many=True))
    def get_near_misses(self, upload: Import) -> list[dict[str, Any]]:
        misses = upload.near_misses if upload.counts else []
        return [{"index": index, **NearMiss(*miss)._asdict()} for index, miss in enumerate(misses)]


class ImportRowSerializer(StrictModelSerializer):
    notes = serializers.ListField(child=serializers.CharField(), help_text="What changes, or the fault.")
    warnings = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = ImportRow
        fields = ("line", "last_line", "fate", "subject", "where", "notes", "warnings")


class Imports(Resource):
    keeps_receipts = False
    tag = "imports"
    queryset = Import.objects.none()
    serializer_class = ImportSerializer
    parser_classes = [JSONParser, MultiPartParser]
    access = Access.DIRECTOR

    def get_queryset(self) -> QuerySet[Import]:
        return all_imports()

    def list(self, request: Request) -> Response:
        """Every import, newest first."""
        return self.paged()

    @extend_schema(request=NewImportSerializer, responses={202: ImportSerializer})
    def create(self, request: Request) -> Response:
        """Send a file to be previewed. A long one is checked by a task: poll while it is `checking`."""
        return self.shown(receive(self.by, **self.parsed(NewImportSerializer)), status=202)

    def retrieve(self, request: Request, pk: int) -> Response:
        """How far it has got. If no worker has taken it, asking has the site do the work itself."""
        upload = self.get_object()
        if upload.busy:
            uploads.rescue_imports(Import.objects.filter(pk=pk))
        return self.shown(upload)

    @extend_schema(request=ImportAnswerSerializer, responses={202: ImportSerializer})
    def partial_update(self, request: Request, pk: int) -> Response:
        """Answer its question, accept near misses or change its choices. The file is then checked again."""
        upload = uploads.answer(self.by, self.get_object(), **self.parsed(ImportAnswerSerializer))
        return self.shown(begin(upload), status=202)

    def destroy(self, request: Request, pk: int) -> Response:
        """Throw away a file that has not been imported."""
        uploads.discard_import(self.by, self.get_object())
        return Response(status=204)

    @extend_schema(
        responses=ImportRowSerializer(many=True),
        parameters=[OpenApiParameter("show", enum=SHOWN, description="Only these rows.")],
    )
    @action(detail=True, serializer_class=ImportRowSerializer)
    def rows(self, request: Request, pk: int) -> Response:
        """The preview: the fate of each row, or of each sheet's rows."""
        upload, show = self.get_object(), request.query_params.get("show")
        if show not in (None, *SHOWN):
            raise Refused(f"Choose from: {', '.join(SHOWN)}.", field="show")
        return self.paged(preview_rows(upload, show))

    @extend_schema(request=None, responses={202: ImportSerializer})
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: int) -> Response:
        """Import what was previewed. Poll until it is `done`, or `ready` again because the club changed."""
        return self.shown(begin(uploads.confirm_import(self.by, self.get_object())), status=202)
