"""The public fields of live scores, and of where everyone sits."""

from drf_spectacular.utils import extend_schema_serializer
from rest_framework.fields import BooleanField, CharField, IntegerField, ListField

from league.api.live.pad_serializers import ClockSerializer
from league.api.serializers import OutputSerializer, StrictSerializer


class RoomClockSerializer(ClockSerializer):
    pass  # The published schema has the clock under both names.


@extend_schema_serializer(component_name="RoomRoomTable")
class RoomTableSerializer(OutputSerializer):
    match = round = game = hands = IntegerField()
    table = IntegerField(allow_null=True)
    sides = ListField(child=CharField())
    state = slow = CharField()
    score = ListField(child=IntegerField())
    last = CharField(allow_null=True)


class RoomSerializer(StrictSerializer):
    announcement = CharField()
    clock = RoomClockSerializer(allow_null=True)
    now = IntegerField()
    tables = RoomTableSerializer(many=True)


class SeatedPlaceSerializer(OutputSerializer):
    place = among = wins = draws = losses = IntegerField()
    shared = BooleanField()
    pool = CharField()


class SeatedSittingSerializer(OutputSerializer):
    round = seat = partner = CharField()
    match = turn = IntegerField()
    table = IntegerField(allow_null=True)
    opponents = ListField(child=CharField())
    shakes_first = BooleanField()
    date = CharField(allow_null=True)


class SeatedAttendeeSerializer(OutputSerializer):
    player = team = IntegerField(allow_null=True)
    entrant = IntegerField()
    name = team_name = CharField()
    withdrawn = result_pending = BooleanField()
    place = SeatedPlaceSerializer(allow_null=True)
    sittings = SeatedSittingSerializer(many=True)


class SeatsSerializer(StrictSerializer):
    results = SeatedAttendeeSerializer(many=True)
