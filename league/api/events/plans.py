"""The few plain answers that make a club day, a league or a tournament."""

from decimal import Decimal

from rest_framework import serializers

from league.api.serializers import OutputSerializer, StrictSerializer
from league.limits import MAX_ENTRANTS, MAX_STAGE_ROUNDS
from league.models import Event
from league.services.events.plans import PLAYOFFS


class AnswersSerializer(StrictSerializer):
    kind = serializers.ChoiceField(Event.Kind.choices, required=False, help_text="A club day, unless given.")
    date = serializers.DateField(required=False, help_text="Today, unless given.")
    time = serializers.TimeField(required=False)
    scores_only = serializers.BooleanField(
        required=False, help_text="Unless given, true for all but a league."
    )
    fixed_teams = serializers.BooleanField(required=False, help_text="A club day: partners stay together.")
    weeks = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_STAGE_ROUNDS, help_text="A league: 10, unless given."
    )
    at_homes = serializers.BooleanField(required=False, help_text="A league: true, unless given.")
    playoffs = serializers.ChoiceField(
        list(PLAYOFFS), required=False, help_text="A league: how many teams go on. 4, unless given."
    )
    teams = serializers.IntegerField(
        required=False, min_value=2, max_value=MAX_ENTRANTS, help_text="A tournament: 16, unless given."
    )
    hours = serializers.DecimalField(
        5,
        2,
        required=False,
        min_value=Decimal("0.5"),
        max_value=Decimal(100),
        help_text="A tournament: 6, unless given.",
    )

    def validate_hours(self, hours: Decimal) -> float:
        return float(hours)


class PlannedEventSerializer(AnswersSerializer):
    name = serializers.CharField(max_length=80)
    published = serializers.BooleanField(default=False)


class PlanSerializer(OutputSerializer):
    about = serializers.CharField(help_text="The format and when play will end, in words.")
    last_day = serializers.DateField()
    ends_at = serializers.TimeField(allow_null=True, help_text="For a club day, after four games.")
