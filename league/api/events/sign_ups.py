"""An event's flyer, and its sign-ups."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.auth import directors_write
from league.api.events.entrants import EntrantSerializer
from league.api.events.story import draws_png
from league.api.parsers import JSONParser
from league.api.schema_notes import prints
from league.api.serializers import BasisField, Id, ScreensNames, StrictModelSerializer, StrictSerializer
from league.api.views import EventResource
from league.files.exports.downloads import paper_size
from league.files.exports.previews import flyer_picture
from league.files.pdf.flyer import flyer_pdf
from league.http.qr_links import flyer_address
from league.http.sign_up_rate import count_sign_up
from league.http.snapshots import public_file
from league.imports.reading.sign_ups import MAX_BYTES, import_sign_ups, read_sign_ups
from league.limits import MAX_ENTRANTS
from league.models.sign_ups import Flyer, SignUp
from league.queries.club.name_lists import RosterIndex
from league.queries.events.sign_ups import SignUpQueue, SignUpState, flyer_of, namesake_questions, why_closed
from league.services.events import accepting, sign_ups
from league.services.events.sign_up_changes import change_sign_up


class FlyerSerializer(ScreensNames, StrictModelSerializer):
    free_text = ("contact", "details")
    open = serializers.SerializerMethodField(help_text="Whether the public can sign up now.")
    places_left = serializers.SerializerMethodField(help_text="Null with no cap.")
    basis = BasisField()

    class Meta:
        model = Flyer
        fields = (*sign_ups.FLYER_FIELDS, "open", "places_left", "basis")

    def get_open(self, flyer: Flyer) -> bool:
        return not why_closed(flyer.event, flyer)

    def get_places_left(self, flyer: Flyer) -> int | None:
        return SignUpQueue(flyer.event).places_left


class NewSignUpSerializer(StrictModelSerializer):
    class Meta:
        model = SignUp
        fields: tuple[str, ...] = sign_ups.SIGN_UP_FIELDS


class SignUpReceiptSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    state = serializers.SerializerMethodField(help_text=f"One of: {', '.join(SignUpState)}.")

    def get_state(self, sign_up: SignUp) -> str:
        return str(self.context["view"].queue.state(sign_up))


class NamesakeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField(source="__str__")


class NamesakeQuestionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField()
    members = NamesakeSerializer(many=True)


class SignUpSerializer(SignUpReceiptSerializer, NewSignUpSerializer):
    questions = serializers.SerializerMethodField(help_text="Names that may be on the roster. See `accept`.")
    basis = BasisField()

    class Meta:
        model = SignUp
        fields = ("id", "state", *sign_ups.SIGN_UP_FIELDS, "made_at", "entrant", "questions", "basis")

    @extend_schema_field(NamesakeQuestionSerializer(many=True))
    def get_questions(self, sign_up: SignUp) -> Any:
        found = [] if sign_up.entrant_id else namesake_questions([sign_up], self.context["view"].roster)
        return NamesakeQuestionSerializer(found, many=True).data


class SignUpChangeSerializer(NewSignUpSerializer):
    class Meta:
        model = SignUp
        fields = sign_ups.SIGN_UP_FIELDS


class ChosenSignUpsSerializer(StrictSerializer):
    sign_ups = serializers.ListField(
        child=Id(queryset=SignUp.objects.all(), event_path="event"), min_length=1, max_length=MAX_ENTRANTS
    )


class AcceptSignUpsSerializer(ChosenSignUpsSerializer):
    same_as = serializers.DictField(
        child=serializers.IntegerField(allow_null=True),
        required=False,
        help_text="For each question’s `key`, the member’s id, or null for somebody new.",
    )


class DeclineSerializer(ChosenSignUpsSerializer):
    declined = serializers.BooleanField(default=True, help_text="False puts them back in line.")


class SignUpListSerializer(StrictSerializer):
    """Pasted `text`, or a spreadsheet as `file`."""

    text = serializers.CharField(default="", trim_whitespace=False)
    file = serializers.FileField(required=False)
    preview = serializers.BooleanField(default=False, help_text="Only say how it would be read.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "file" in attrs and attrs["text"].strip():
            raise serializers.ValidationError("Give a file or text, but not both.")
        return attrs


class SignUpRowSerializer(serializers.Serializer[Any]):
    place = serializers.CharField()
    sign_up = NewSignUpSerializer()
    doubt = serializers.CharField(help_text="What was guessed, if anything.")
    fault = serializers.CharField(help_text="Why the list would be refused, if it would.")
    known = serializers.BooleanField(help_text="The event already has it, so it is not added.")


class SignUpSheetSerializer(serializers.Serializer[Any]):
    rows = SignUpRowSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())


class EventFlyer(EventResource):
    tag = "entrants"
    serializer_class = FlyerSerializer
    access = directors_write(Access.PUBLIC)

    def retrieve(self, request: Request, slug: str) -> Response:
        """The fee, whom to ask, and how many places are left."""
        return self.shown(flyer_of(self.event))

    def partial_update(self, request: Request, slug: str) -> Response:
        """Change the flyer, or open or close sign-ups."""
        return self.shown(sign_ups.change_flyer(self.by, self.event, **self.parsed()))

    @prints
    def printed(self, request: Request, slug: str) -> HttpResponse:
        """The flyer for a notice board, with a code that opens its page."""
        paper = paper_size(request.query_params.get("paper"))
        return public_file(request, flyer_pdf, self.event, paper, flyer_address(request, self.event))

    @draws_png
    def picture(self, request: Request, slug: str) -> HttpResponse:
        """The flyer as a picture, for a link's preview."""
        return public_file(request, flyer_picture, self.event)


class SignUps(EventResource):
    tag = "entrants"
    queryset = SignUp.objects.none()
    serializer_class = SignUpSerializer
    access = {"create": Access.PUBLIC, **dict.fromkeys(("get", "post", "patch"), Access.DIRECTOR)}

    @cached_property
    def queue(self) -> SignUpQueue:
        return SignUpQueue(self.event)

    @cached_property
    def roster(self) -> RosterIndex:
        return RosterIndex()

    def get_queryset(self) -> QuerySet[SignUp]:
        return self.event.sign_ups.all()

    def list(self, request: Request, slug: str) -> Response:
        """Every sign-up in the order that it came, with its contact details."""
        return self.paged()

    @extend_schema(request=NewSignUpSerializer, responses={201: SignUpReceiptSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Sign up, with no token. A director can add one at any time. Sending one again adds nothing."""
        event, sent = self.event, self.parsed(NewSignUpSerializer)
        if self.for_director:
            (made,) = sign_ups.add_sign_ups(self.by, event, [sent])
        else:
            count_sign_up(request)
            made = sign_ups.sign_up(event, **sent)
        return self.shown(made, SignUpReceiptSerializer, status=201)

    def retrieve(self, request: Request, slug: str, pk: int) -> Response:
        """One sign-up."""
        return self.shown(self.get_object())

    @extend_schema(request=SignUpChangeSerializer)
    def partial_update(self, request: Request, slug: str, pk: int) -> Response:
        """Correct a sign-up. It asks first if that renames somebody entered, or costs somebody a place."""
        return self.shown(change_sign_up(self.by, self.get_object(), **self.parsed(SignUpChangeSerializer)))

    @extend_schema(request=AcceptSignUpsSerializer, responses=EntrantSerializer)
    @action(detail=False, methods=["post"])
    def accept(self, request: Request, slug: str) -> Response:
        """Enter one sign-up, or as one team two people who need partners. Answer their `questions`."""
        entrant = accepting.accept(self.by, self.event, **self.parsed(AcceptSignUpsSerializer))
        return self.shown(entrant, EntrantSerializer)

    @extend_schema(request=ChosenSignUpsSerializer, responses=EntrantSerializer(many=True), filters=False)
    @action(detail=False, methods=["post"], url_path="accept-all", pagination_class=None)
    def accept_all(self, request: Request, slug: str) -> Response:
        """Accept those of these that have a place, need no partner and raise no question."""
        entered = accepting.accept_all(self.by, self.event, **self.parsed(ChosenSignUpsSerializer))
        return self.shown(entered, EntrantSerializer)

    @extend_schema(request=DeclineSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def decline(self, request: Request, slug: str) -> Response:
        """Set sign-ups aside, which moves the waiting list up."""
        sign_ups.decline(self.by, self.event, **self.parsed(DeclineSerializer))
        return Response(status=204)

    @extend_schema(request=SignUpListSerializer, responses=SignUpSheetSerializer)
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[JSONParser, MultiPartParser])
    def import_list(self, request: Request, slug: str) -> Response:
        """Add a list of sign-ups. The answer says how each row was read. It asks first about any `doubt`."""
        event, sent = self.event, self.parsed(SignUpListSerializer)
        sheet = read_sign_ups(event, sent["file"].read(MAX_BYTES + 1) if "file" in sent else sent["text"])
        if not sent["preview"]:
            import_sign_ups(self.by, event, sheet)
        return self.shown(sheet, SignUpSheetSerializer)
