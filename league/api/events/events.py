"""Club days, tournaments and leagues."""

from typing import Any

from django.db.models import QuerySet
from django_filters.rest_framework import CharFilter, ChoiceFilter, DateFilter, FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.relations import PKOnlyObject
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.auth import directors_write
from league.api.events.plans import AnswersSerializer, PlannedEventSerializer, PlanSerializer
from league.api.events.stages import FirstStageSerializer
from league.api.rounds.serializers import FactsField, MatchSerializer, RoundSerializer
from league.api.schema_notes import example
from league.api.serializers import (
    BasisField,
    FlagFilter,
    Id,
    ScreensNames,
    StrictModelSerializer,
    StrictSerializer,
    WholeFilter,
)
from league.api.views import Resource, takes_only_consent
from league.limits import MAX_ENTRANTS, MAX_NAME_LENGTH, MAX_SCORE, MAX_STAGES
from league.models import Event, Season
from league.queries.club.rule_sets import CUSTOM
from league.queries.events.club_day import day_facts
from league.queries.rounds.cards import match_card, round_cards
from league.queries.visibility import visible_events
from league.ranking import Criterion
from league.services.events import club_day, events
from league.services.events.plans import Answers, plan_event, start_planned
from scoring import Rules, RulesError


class RulesChoiceSerializer(StrictSerializer):
    """Rules by name, or setting by setting. With neither, they are `straight`."""

    rules_name = serializers.CharField(
        required=False,
        max_length=MAX_NAME_LENGTH,
        help_text="A preset, or the club’s house rules. Beside `rules` it is only a label for them.",
    )
    rules = serializers.DictField(
        required=False, help_text='Settings, as in `{"preset": "straight", "target": 5}`.'
    )

    def validate_rules(self, settings: dict[str, Any]) -> Rules:
        try:
            return Rules.from_settings(settings)
        except RulesError as error:
            raise serializers.ValidationError({error.setting[:60]: [error.message]}) from None

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"rules_name": CUSTOM if "rules" in attrs else "straight", **attrs}


class FirstSeason(Id):
    def get_attribute(self, instance: Event) -> Any:
        return PKOnlyObject(instance.first_season_id)


class EventSettingsSerializer(StrictModelSerializer):
    season = FirstSeason(
        queryset=Season.objects.all(),
        required=False,
        allow_null=True,
        help_text="The first season that it joined. Setting it leaves the event in any others.",
    )
    order = serializers.ListField(
        child=serializers.ChoiceField([criterion.value for criterion in Criterion]),
        required=False,
        max_length=len(Criterion),
        help_text="What the standings are ordered by, first things first.",
    )
    affiliation_points = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=MAX_SCORE),
        required=False,
        max_length=MAX_ENTRANTS,
        help_text="What a team earns its company or town, from first place down. "
        "Empty gives last place 1 point, and each place above it 1 more.",
    )

    class Meta:
        model = Event
        fields: tuple[str, ...] = (*events.EVENT_FIELDS, "season")
        extra_kwargs = {"date": {"required": False}}


class EventSerializer(ScreensNames, EventSettingsSerializer):
    free_text = ("place", "own_rules")
    rules = serializers.DictField(source="rules_settings", read_only=True)
    basis = BasisField(events.settings_facts)
    day_basis = FactsField(
        lambda event: day_facts(event) if event.still_open else {},
        actions="drawing the next game, seating the next table or finishing",
    )

    class Meta(EventSettingsSerializer.Meta):
        read_only_fields = ("slug", "ranks", "rules_name", "revision", "changed_at", "finished_at")
        fields = (*read_only_fields, *EventSettingsSerializer.Meta.fields, "rules", "basis", "day_basis")

    def to_representation(self, instance: Event) -> dict[str, Any]:
        """Only an event that is still open has a `day_basis`."""
        shown = super().to_representation(instance)
        return {name: value for name, value in shown.items() if value or name != "day_basis"}


class NewEventSerializer(RulesChoiceSerializer, EventSettingsSerializer):
    """An event's settings, rules and stages."""

    stages = serializers.ListField(
        child=FirstStageSerializer(),
        required=False,
        max_length=MAX_STAGES,
        help_text="Unless given, one stage: a round robin for teams, or rotating partners for people.",
    )

    class Meta(EventSettingsSerializer.Meta):
        fields = (*EventSettingsSerializer.Meta.fields, "ranks", "rules_name", "rules", "stages")


class RepeatSerializer(StrictSerializer):
    name = serializers.CharField(required=False, max_length=80, help_text="The same name, unless given.")
    date = serializers.DateField(
        required=False, help_text="Unless given, today, or for a league its weekday after its last round."
    )


class NextGameSerializer(StrictSerializer):
    again = serializers.BooleanField(default=False, help_text="Redraw the last round, which has not begun.")


class EventFilter(FilterSet):  # type: ignore[misc]
    search = CharFilter("name", "icontains", max_length=100, help_text="A part of the name.")
    date = DateFilter()
    since = DateFilter("date", "gte", help_text="On or after this date.")
    until = DateFilter("date", "lte", help_text="On or before this date.")
    season = WholeFilter("seasons")
    published = FlagFilter()
    kind = ChoiceFilter(choices=Event.Kind.choices)
    ranks = ChoiceFilter(choices=Event.Ranks.choices)


class Events(Resource):
    queryset = Event.objects.none()
    serializer_class = EventSerializer
    filterset_class = EventFilter
    lookup_field = lookup_value_converter = "slug"
    access = directors_write(Access.PUBLIC)

    def get_queryset(self) -> QuerySet[Event]:
        return visible_events(self.request.user)

    def list(self, request: Request) -> Response:
        """Events, latest first. Without a token, only those that are published."""
        return self.paged(self.get_queryset().prefetch_related("season_links"))

    def retrieve(self, request: Request, slug: str) -> Response:
        """One event, with its settings and rules."""
        return self.shown(self.get_object())

    @extend_schema(request=NewEventSerializer, examples=[example({"name": "Tuesday 42", "published": True})])
    def create(self, request: Request) -> Response:
        """Create an event. Only `name` is needed. It stays off the public pages until it is `published`."""
        return self.shown(events.create_event(self.by, **self.parsed(NewEventSerializer)), status=201)

    def partial_update(self, request: Request, slug: str) -> Response:
        """Change an event's settings, or publish it.

        Its slug changes only to lose a hidden member's name, and the old one then redirects with a 307.
        """
        return self.shown(events.change_event(self.by, self.get_object(), **self.parsed()))

    def destroy(self, request: Request, slug: str) -> Response:
        """Delete an event that has no sheets."""
        events.delete_event(self.by, self.get_object())
        return Response(status=204)

    @extend_schema(request=RepeatSerializer, responses={201: EventSerializer})
    @action(detail=True, methods=["post"])
    def repeat(self, request: Request, slug: str) -> Response:
        """Start a new event with this one's settings, stages and entrants, and a league's captains."""
        event = events.repeat_event(self.by, self.get_object(), **self.parsed(RepeatSerializer))
        return self.shown(event, status=201)

    @extend_schema(parameters=[AnswersSerializer], responses=PlanSerializer, filters=False)
    @action(detail=False)
    def plan(self, request: Request) -> Response:
        """The format that a few plain answers would give an event, and when its play would end."""
        asked = AnswersSerializer(data=request.query_params.dict())
        asked.is_valid(raise_exception=True)
        return self.shown(plan_event(Answers(**asked.validated_data)), PlanSerializer)

    @extend_schema(request=PlannedEventSerializer, responses={201: EventSerializer})
    @plan.mapping.post
    def start(self, request: Request) -> Response:
        """Create a club day, a league or a tournament from a few plain answers."""
        sent = self.parsed(PlannedEventSerializer)
        fields = {name: sent.pop(name) for name in ("name", "published")}
        return self.shown(start_planned(self.by, Answers(**sent), **fields), status=201)

    @extend_schema(request=NextGameSerializer, responses={201: RoundSerializer})
    @action(detail=True, methods=["post"], url_path="next-game")
    def next_game(self, request: Request, slug: str) -> Response:
        """Draw and publish one more round of an `open_ended` event, for whoever is there now."""
        round_ = club_day.next_game(self.by, self.get_object(), **self.parsed(NextGameSerializer))
        return self.shown(round_cards([round_])[0], RoundSerializer, status=201)

    @takes_only_consent(responses={201: MatchSerializer})
    @action(detail=True, methods=["post"], url_path="next-table")
    def next_table(self, request: Request, slug: str) -> Response:
        """Seat four who are free in an `open_ended` event, or two teams. The longest wait goes first.

        It is refused if too few are free, or no table is. It asks first if a partner must repeat.
        """
        match = club_day.next_table(self.by, self.get_object())
        return self.shown(match_card(match.pk), MatchSerializer, status=201)

    @takes_only_consent()
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, slug: str) -> Response:
        """Finish an `open_ended` event. A game that has no score counts for nobody."""
        return self.shown(club_day.finish_day(self.by, self.get_object()))
