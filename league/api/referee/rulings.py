"""Questions for the referee. Nothing is saved."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.events.events import RulesChoiceSerializer
from league.api.referee.serializers import VERDICT, RecordField, TakenTrickSerializer, texts
from league.api.serializers import StrictSerializer
from league.api.views import Resource, get_event
from league.errors import Refused
from league.http import throttling
from league.services.events.events import named_rules
from scoring import DOMINOES, Domino, Rules, Seat, Trump, pile_worth, referee, take_trick


class _UnderRulesSerializer(RulesChoiceSerializer):
    event = serializers.SlugField(required=False, max_length=100, help_text="Use the rules of this event.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "event" in attrs and attrs.keys() & {"rules", "rules_name"}:
            raise serializers.ValidationError("Give an event or rules, but not both.")
        return super().validate(attrs)


class TrickQuestionSerializer(_UnderRulesSerializer):
    trump = serializers.CharField(
        max_length=40, help_text="`0` to `6`, `doubles`, `follow-me`, `nello/high`."
    )
    dominoes = texts(
        max_length=len(DOMINOES), help_text="In the order played. Fewer than four: who has it so far."
    )
    leader = serializers.CharField(default="N", max_length=40)


class PileQuestionSerializer(StrictSerializer):
    dominoes = texts(max_length=len(DOMINOES), help_text="The whole pile, or with `tricks` just its count.")
    tricks = serializers.IntegerField(default=None, allow_null=True, min_value=0, max_value=7)


class PileSerializer(StrictSerializer):
    tricks = serializers.IntegerField()
    count = serializers.IntegerField()
    points = serializers.IntegerField()


class HandQuestionSerializer(_UnderRulesSerializer):
    hand = RecordField()
    names = serializers.ListField(
        child=serializers.CharField(allow_blank=True, max_length=100),
        default=list,
        max_length=4,
        help_text="The players, clockwise from North, for the messages.",
    )


class Referee(Resource):
    tag = "referee"
    access = Access.PUBLIC

    @extend_schema(request=TrickQuestionSerializer, responses=TakenTrickSerializer)
    def trick(self, request: Request) -> Response:
        """Who takes this trick, and why."""
        sent = self.parsed(TrickQuestionSerializer)
        rules = self._rules(sent)
        if rules.is_draw_game:
            raise Refused("The draw game has no tricks. Ask under rules for Texas 42.")
        dominoes, trump = list(map(Domino.parse, sent["dominoes"])), Trump.parse(sent["trump"])
        return Response(take_trick(dominoes, trump, rules, leader=Seat.parse(sent["leader"])).as_json())

    @extend_schema(request=PileQuestionSerializer, responses=PileSerializer)
    def pile(self, request: Request) -> Response:
        """What this pile is worth."""
        sent = self.parsed(PileQuestionSerializer)
        return self.shown(
            pile_worth(list(map(Domino.parse, sent["dominoes"])), sent["tricks"]), PileSerializer
        )

    @extend_schema(request=HandQuestionSerializer, responses=VERDICT)
    def replay(self, request: Request) -> Response:
        """Replay a hand of either game, whole or in part, and rule on any lay-down."""
        sent = self.parsed(HandQuestionSerializer)
        if sent["hand"].get("claim"):
            throttling.LAY_DOWNS.spend(throttling.address(request))
        return Response(referee(sent["hand"], self._rules(sent), sent["names"]).as_json())

    def _rules(self, sent: dict[str, Any]) -> Rules:
        if "event" in sent:
            return get_event(self.request, sent["event"]).rules
        return sent.get("rules") or named_rules(sent["rules_name"])
