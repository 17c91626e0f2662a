"""Seating by hand, ending a stage early, and moving a match to another day."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.events.stages import StageSerializer
from league.api.rounds.rounds import MatchSerializer, RoundSerializer
from league.api.serializers import ConfirmedSerializer, Id, StrictSerializer
from league.api.views import EventResource
from league.limits import MAX_ENTRANTS
from league.models import Entrant, Match, Stage
from league.pairing import MAX_ROUNDS
from league.queries.rounds.cards import match_card, round_cards
from league.queries.visibility import published_matches
from league.services.rounds import changes


class HandSeatingSerializer(ConfirmedSerializer):
    tables = serializers.ListField(
        child=serializers.ListField(
            child=Id(queryset=Entrant.objects.all(), event_path="event"), max_length=4
        ),
        max_length=MAX_ENTRANTS // 2,
        help_text="Each table’s entrants, clockwise from North.",
    )
    number = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_ROUNDS, help_text="Replace this round. Else add the next."
    )


class EndingSerializer(ConfirmedSerializer):
    after = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=9999,
        help_text="The last round to keep, by default the last begun. 0 takes back the whole draw.",
    )


class RescheduleSerializer(StrictSerializer):
    date = serializers.DateField(allow_null=True, help_text="Null puts it back with its round.")
    time = serializers.TimeField(required=False, allow_null=True)


class StageChanges(EventResource):
    tag = "stages"
    queryset = Stage.objects.none()
    serializer_class = StageSerializer
    access = Access.DIRECTOR

    def get_queryset(self) -> QuerySet[Stage]:
        return self.event.stages.all()

    @extend_schema(request=HandSeatingSerializer, responses={201: RoundSerializer})
    @action(detail=True, methods=["post"])
    def seat(self, request: Request, slug: str, pk: int) -> Response:
        """Publish a round seated by hand."""
        round_ = changes.seat_by_hand(self.by, self.get_object(), **self.parsed(HandSeatingSerializer))
        return self.shown(round_cards([round_])[0], RoundSerializer, status=201)

    @extend_schema(request=EndingSerializer)
    @action(detail=True, methods=["post"])
    def end(self, request: Request, slug: str, pk: int) -> Response:
        """Stop early, dropping rounds that have not begun."""
        return self.shown(changes.end_stage(self.by, self.get_object(), **self.parsed(EndingSerializer)))


class MatchChanges(EventResource):
    tag = "matches"
    queryset = Match.objects.none()
    serializer_class = MatchSerializer
    access = Access.DIRECTOR

    def get_queryset(self) -> QuerySet[Match]:
        return published_matches(self.event)

    @extend_schema(request=RescheduleSerializer)
    @action(detail=True, methods=["post"])
    def reschedule(self, request: Request, slug: str, pk: int) -> Response:
        """Play one match on another day than its round."""
        match = changes.move_match(self.by, self.get_object(), **self.parsed(RescheduleSerializer))
        return self.shown(match_card(match.pk))
