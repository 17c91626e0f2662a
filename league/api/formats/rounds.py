"""Seating by hand, ending and removing stages, and the dates of rounds and matches."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.rounds import MatchSerializer, RoundSerializer
from league.api.shapes import ConfirmedSerializer, Id, Shape
from league.api.stages import StageSerializer
from league.api.views import EventResource, routes
from league.models import Entrant, Match, Round, Stage
from league.models.stages import BEST_OF
from league.pairing import MOST_ENTRANTS, MOST_ROUNDS
from league.queries.cards import match_card, round_cards
from league.queries.events import published_matches
from league.services import rounds, stages


class HandSeatingSerializer(ConfirmedSerializer):
    tables = serializers.ListField(
        child=serializers.ListField(
            child=Id(queryset=Entrant.objects.all(), event_path="event"), max_length=4
        ),
        max_length=MOST_ENTRANTS // 2,
        help_text="Each table’s entrants, clockwise from North.",
    )
    number = serializers.IntegerField(
        required=False, min_value=1, max_value=MOST_ROUNDS, help_text="Replace this round. Else add the next."
    )


class EndingSerializer(ConfirmedSerializer):
    after = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=9999,
        help_text="The last round to keep, by default the last begun. 0 takes back the whole draw.",
    )


class RoundChangeSerializer(ConfirmedSerializer):
    date = serializers.DateField(required=False, allow_null=True)
    time = serializers.TimeField(required=False, allow_null=True)
    best_of = serializers.ChoiceField(BEST_OF, required=False)
    move_later = serializers.BooleanField(default=False, help_text="Move the later rounds by as many days.")


class RescheduleSerializer(Shape):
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
        round_ = rounds.seat_by_hand(self.by, self.get_object(), **self.parsed(HandSeatingSerializer))
        return self.shown(round_cards([round_])[0], RoundSerializer, status=201)

    @extend_schema(request=EndingSerializer)
    @action(detail=True, methods=["post"])
    def end(self, request: Request, slug: str, pk: int) -> Response:
        """Stop early, dropping rounds that have not begun."""
        return self.shown(rounds.end_stage(self.by, self.get_object(), **self.parsed(EndingSerializer)))

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def remove(self, request: Request, slug: str, pk: int) -> Response:
        """Remove a stage that has no sheets."""
        stages.remove_stage(self.by, self.get_object())
        return Response(status=204)


class RoundChanges(EventResource):
    tag = "rounds"
    queryset = Round.objects.none()
    serializer_class = RoundSerializer
    access = Access.DIRECTOR

    def get_queryset(self) -> QuerySet[Round]:
        return Round.objects.filter(stage__event=self.event).exclude(status=Round.Status.SET_ASIDE)

    @extend_schema(request=RoundChangeSerializer)
    @action(detail=True, methods=["post"])
    def change(self, request: Request, slug: str, pk: int) -> Response:
        """Change the date of a round, its time or the length of its matches."""
        round_ = rounds.change_round(self.by, self.get_object(), **self.parsed(RoundChangeSerializer))
        return self.shown(round_cards([round_])[0])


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
        match = rounds.move_match(self.by, self.get_object(), **self.parsed(RescheduleSerializer))
        return self.shown(match_card(match.pk))


urlpatterns = [
    *routes("events/<slug:slug>/stages", StageChanges, "stage"),
    *routes("events/<slug:slug>/rounds", RoundChanges, "round"),
    *routes("events/<slug:slug>/matches", MatchChanges, "match"),
]
