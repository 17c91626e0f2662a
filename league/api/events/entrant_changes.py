"""Coming late, leaving, coming back, substitutes, and partners drawn by lot."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.events.entrants import EntrantSerializer
from league.api.serializers import ConfirmedSerializer, Id, StrictSerializer
from league.api.views import EventResource
from league.limits import MAX_ENTRANTS
from league.models import Entrant, Player, Round
from league.queries.visibility import entrants_by_name
from league.services.events import entrants, late_arrivals, substitutes, withdrawals


class WithdrawalSerializer(ConfirmedSerializer):
    void = serializers.BooleanField(
        default=False,
        help_text="None of their games in their latest stage count. Else they forfeit the rest.",
    )


class SubstitutionSerializer(StrictSerializer):
    player = Id(queryset=Player.objects.all(), help_text="Who comes in.")
    place = serializers.IntegerField(
        default=1, min_value=1, max_value=2, help_text="In place of the team’s first or second player."
    )
    round = Id(
        queryset=Round.objects.all(),
        event_path="stage__event",
        source="round_",
        required=False,
        help_text="For this round only. Else for every match that has not begun.",
    )
    for_good = serializers.BooleanField(default=False, help_text="Change the team itself as well.")


class PartnerDrawSerializer(StrictSerializer):
    players = serializers.ListField(child=Id(queryset=Player.objects.all()), max_length=MAX_ENTRANTS)
    seed = serializers.IntegerField(
        required=False, min_value=0, max_value=2**31 - 1, help_text="The same seed gives the same teams."
    )


class EntrantChanges(EventResource):
    tag = "entrants"
    queryset = Entrant.objects.none()
    serializer_class = EntrantSerializer
    access = Access.DIRECTOR

    def get_queryset(self) -> QuerySet[Entrant]:
        return entrants_by_name(self.event)

    @extend_schema(request=WithdrawalSerializer)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, slug: str, pk: int) -> Response:
        """They leave. Where partners change, this also starts a redraw of the rounds not begun."""
        return self.shown(
            withdrawals.withdraw(self.by, self.get_object(), **self.parsed(WithdrawalSerializer))
        )

    @extend_schema(request=ConfirmedSerializer)
    @action(detail=True, methods=["post"])
    def reinstate(self, request: Request, slug: str, pk: int) -> Response:
        """Undo a withdrawal."""
        return self.shown(
            withdrawals.reinstate(self.by, self.get_object(), **self.parsed(ConfirmedSerializer))
        )

    @extend_schema(request=ConfirmedSerializer)
    @action(detail=True, methods=["post"])
    def admit(self, request: Request, slug: str, pk: int) -> Response:
        """Seat somebody entered after the draw: against the bye, or else by starting a redraw."""
        return self.shown(late_arrivals.admit(self.by, self.get_object(), **self.parsed(ConfirmedSerializer)))

    @extend_schema(request=SubstitutionSerializer)
    @action(detail=True, methods=["post"])
    def substitute(self, request: Request, slug: str, pk: int) -> Response:
        """Somebody else plays. The entrant still gets the result, and the substitute gets the hands."""
        sent = self.parsed(SubstitutionSerializer)
        return self.shown(substitutes.substitute(self.by, self.get_object(), **sent))

    @extend_schema(request=PartnerDrawSerializer, responses=EntrantSerializer(many=True), filters=False)
    @action(detail=False, methods=["post"], url_path="draw-partners", pagination_class=None)
    def draw_partners(self, request: Request, slug: str) -> Response:
        """Enter these people as teams drawn by lot. Drawing again replaces their teams."""
        return self.shown(entrants.draw_partners(self.by, self.event, **self.parsed(PartnerDrawSerializer)))
