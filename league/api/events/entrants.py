"""Who is in an event."""

from django.db.models import QuerySet
from django_filters.rest_framework import FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.auth import directors_write
from league.api.serializers import FlagFilter, Id, StrictModelSerializer, StrictSerializer, WholeFilter
from league.api.views import EventResource
from league.limits import MAX_ENTRANTS
from league.models import Entrant, Player, Team
from league.queries.visibility import entrants_by_name
from league.services.events import entrants


class EntrantSerializer(StrictModelSerializer):
    name = serializers.CharField(read_only=True)

    class Meta:
        model = Entrant
        read_only_fields = ("team", "player", "first_player", "second_player", "withdrawn")
        fields = ("id", "name", *read_only_fields, *entrants.ENTRANT_FIELDS)


class EntrySerializer(StrictModelSerializer):
    """A team or a player, whichever the event ranks."""

    class Meta:
        model = Entrant
        fields = ("team", "player", *entrants.ENTRANT_FIELDS)

    def validate(self, attrs: dict[str, object]) -> dict[str, object]:
        members = [member for kind in ("team", "player") if (member := attrs.pop(kind, None))]
        if len(members) != 1:
            raise serializers.ValidationError("Give either a team or a player.")
        return {"member": members[0], **attrs}


class AttendanceSerializer(StrictSerializer):
    """With `teams` or `players`, every entrant who is not named is taken out."""

    teams = serializers.ListField(
        child=Id(queryset=Team.objects.all()), required=False, max_length=MAX_ENTRANTS
    )
    players = serializers.ListField(
        child=Id(queryset=Player.objects.all()), required=False, max_length=MAX_ENTRANTS
    )
    names = serializers.CharField(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        help_text="One to a line, as in `Deuces Wild: Ann, Bo`. Those new to the club are added to it.",
    )


class EntrantFilter(FilterSet):  # type: ignore[misc]
    team = WholeFilter()
    player = WholeFilter()
    withdrawn = FlagFilter()


class Entrants(EventResource):
    tag = "entrants"
    queryset = Entrant.objects.none()
    serializer_class = EntrantSerializer
    filterset_class = EntrantFilter
    access = directors_write(Access.PUBLIC)

    def get_queryset(self) -> QuerySet[Entrant]:
        return entrants_by_name(self.event)

    def list(self, request: Request, slug: str) -> Response:
        """The event's teams or people, by name."""
        return self.paged()

    def retrieve(self, request: Request, slug: str, pk: int) -> Response:
        """One entrant."""
        return self.shown(self.get_object())

    @extend_schema(request=EntrySerializer)
    def create(self, request: Request, slug: str) -> Response:
        """Enter one team or person. Entering them again changes nothing."""
        return self.shown(entrants.enter(self.by, self.event, **self.parsed(EntrySerializer)), status=201)

    def partial_update(self, request: Request, slug: str, pk: int) -> Response:
        """Give a seed, or a table to stay at."""
        return self.shown(entrants.change_entrant(self.by, self.get_object(), **self.parsed()))

    def destroy(self, request: Request, slug: str, pk: int) -> Response:
        """Take out an entrant who is in no published round."""
        entrants.remove_entrant(self.by, self.get_object())
        return Response(status=204)

    @extend_schema(request=AttendanceSerializer, responses=EntrantSerializer(many=True), filters=False)
    @action(detail=False, methods=["post"], pagination_class=None)
    def attendance(self, request: Request, slug: str) -> Response:
        """Say who came, by id or as a pasted list. The answer is everyone who is then entered."""
        event, sent = self.event, self.parsed(AttendanceSerializer)
        ticked = "teams" in sent or "players" in sent
        came = [*sent.get("teams", ()), *sent.get("players", ())] if ticked else None
        entrants.take_attendance(self.by, event, came=came, names=sent["names"])
        return self.shown([*self.get_queryset()])
