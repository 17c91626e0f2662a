"""A hand as the referee reads it, and the verdict on it. The engine writes both, and these describe them."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from league.api.serializers import StrictSerializer


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=40), **options)


def _numbers(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


class RecordedHandSerializer(StrictSerializer):
    """The same as a line for `sevenmarks replay`."""

    deal = serializers.DictField(
        child=texts(), help_text="Seven dominoes for each seat: `N` to `W`, or `1` to `4`."
    )
    shaker = serializers.CharField(required=False, help_text="Texas 42 needs it.")
    bids = texts(required=False, help_text="Texas 42 needs all four, starting left of the shaker.")
    trump = serializers.CharField(required=False, allow_null=True)
    doubles = serializers.ChoiceField(["high", "low", "suit"], required=False)
    plays = texts(required=False, help_text="In order. In the draw game also `draw 5-2` and `pass`.")
    claim = serializers.BooleanField(required=False, help_text="Rule on a lay-down where `plays` stops.")
    boneyard = texts(required=False, help_text="In the draw game, the order of drawing for a bare `draw`.")


@extend_schema_field(RecordedHandSerializer)
class RecordField(serializers.DictField):
    """A recorded hand, passed on whole: the engine names its faults better than a serializer can."""


class PlayedDominoSerializer(StrictSerializer):
    seat = serializers.CharField()
    domino = serializers.CharField()


class TakenTrickSerializer(StrictSerializer):
    leader = serializers.CharField()
    plays = PlayedDominoSerializer(many=True)
    winner = serializers.CharField()
    why = serializers.CharField()
    count = serializers.IntegerField()
    points = serializers.IntegerField()


class _AnyVerdictSerializer(StrictSerializer):
    ok = serializers.BooleanField(help_text="False for a hand that cannot be read, or that breaks a rule.")
    play = serializers.IntegerField(allow_null=True, help_text="The first illegal play, counted from 1.")
    message = serializers.CharField()
    score = _numbers(allow_null=True, help_text="By side. Null while the hand is undecided.")
    legal_plays = texts(help_text="What can be played next, or could have been in place of `play`.")


class TexasVerdictSerializer(_AnyVerdictSerializer):
    bidder = serializers.CharField(allow_null=True)
    bid = serializers.CharField(allow_null=True)
    trump = serializers.CharField(allow_null=True)
    doubles = serializers.CharField(allow_null=True)
    trick_winners = texts()
    tricks = TakenTrickSerializer(many=True)
    on_table = PlayedDominoSerializer(many=True)
    points = _numbers()
    made = serializers.BooleanField(allow_null=True)
    decided_on = serializers.IntegerField(allow_null=True, help_text="The trick that made or set the bid.")
    turn = serializers.CharField(allow_null=True)
    offenders = serializers.CharField(allow_null=True, help_text="`NS` or `EW`, after an illegal play.")
    penalty = _numbers(allow_null=True)
    claim_holds = serializers.BooleanField(
        required=False, allow_null=True, help_text="With `claim`. Null if the search reached its limit."
    )
    counter = texts(required=False, allow_null=True, help_text="With `claim`: plays that set the bid.")


class DrawMoveSerializer(StrictSerializer):
    seat = serializers.IntegerField()
    move = serializers.CharField()


class DrawVerdictSerializer(_AnyVerdictSerializer):
    out = serializers.IntegerField(allow_null=True, help_text="Seats count from 1.")
    blocked = serializers.BooleanField()
    left = _numbers(help_text="The pips that each seat holds.")
    turn = serializers.IntegerField(allow_null=True)
    line = texts()
    moves = DrawMoveSerializer(many=True)


VERDICT = PolymorphicProxySerializer(
    "Verdict", [TexasVerdictSerializer, DrawVerdictSerializer], resource_type_field_name=None, many=False
)


@extend_schema_field(VERDICT)
class VerdictField(serializers.DictField):
    pass
