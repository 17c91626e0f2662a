"""Seasons and their tables."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.auth import directors_write
from league.api.serializers import BasisField, StrictModelSerializer
from league.api.standings.serializers import SeasonRowSerializer, SeasonRunnerSerializer
from league.api.views import Resource
from league.models import Event, Season
from league.queries.standings.seasons import season_table, visible_seasons
from league.queries.visibility import visible_events
from league.services.standings import seasons

MAX_EVENTS = 2000


class SeasonSerializer(StrictModelSerializer):
    place_points = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=seasons.MAX_POINTS),
        required=False,
        max_length=seasons.MAX_PLACES,
        help_text="For the method `places`: the winner’s points first.",
    )
    events = serializers.ListField(
        child=serializers.SlugField(max_length=100),
        source="event_slugs",
        required=False,
        max_length=MAX_EVENTS,
        help_text="The slugs of all its events. An event that is in another season leaves that one.",
    )
    basis = BasisField()

    class Meta:
        model = Season
        read_only_fields = ("slug",)
        fields = ("id", "slug", *seasons.SEASON_FIELDS, "events", "basis")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if (slugs := attrs.pop("event_slugs", None)) is None:
            return attrs
        found = Event.objects.in_bulk(slugs, field_name="slug")
        if missing := [slug for slug in slugs if slug not in found]:
            raise serializers.ValidationError({"events": [f"There is no event with the slug {missing[0]}."]})
        return {**attrs, "events": list(found.values())}

    def to_representation(self, season: Any) -> dict[str, Any]:
        return {**super().to_representation(season), "events": [event.slug for event in season.shown_events]}


class NightSerializer(serializers.Serializer[Any]):
    """An event, or one date of a league."""

    date = serializers.DateField()
    event = serializers.SlugField()
    name = serializers.CharField()


class SeasonStandingsSerializer(serializers.Serializer[Any]):
    nights = NightSerializer(many=True)
    rows = SeasonRowSerializer(many=True)
    race = SeasonRunnerSerializer(many=True)


class Seasons(Resource):
    queryset = Season.objects.none()
    serializer_class = SeasonSerializer
    lookup_field = lookup_value_converter = "slug"
    access = directors_write(Access.PUBLIC)

    def get_queryset(self) -> QuerySet[Season]:
        events = visible_events(self.request.user).only("slug", "season")
        return visible_seasons(self.request.user).prefetch_related(Prefetch("events", events, "shown_events"))

    def list(self, request: Request) -> Response:
        """Seasons, newest first. Without a token, only published seasons and their published events."""
        return self.paged()

    def retrieve(self, request: Request, slug: str) -> Response:
        """One season's settings and events."""
        return self.shown(self.get_object())

    def create(self, request: Request) -> Response:
        """Create a season. Only `name` is needed. It stays off the public pages until it is `published`."""
        season = seasons.create_season(self.by, **self.parsed())
        return self.shown(self.get_queryset().get(pk=season.pk), status=201)

    def partial_update(self, request: Request, slug: str) -> Response:
        """Change a season's settings or its events. Its slug never changes."""
        seasons.change_season(self.by, self.get_object(), **self.parsed())
        return self.shown(self.get_object())

    def destroy(self, request: Request, slug: str) -> Response:
        """Delete a season. Its events stay."""
        seasons.delete_season(self.by, self.get_object())
        return Response(status=204)

    @extend_schema(responses=SeasonStandingsSerializer)
    @action(detail=True)
    def standings(self, request: Request, slug: str) -> Response:
        """The table, best first, and the leaders' scores after each night.

        `place` is null for those yet to qualify, and `previous` is the place before the last night.
        """
        return self.shown(season_table(self.get_object(), request.user), SeasonStandingsSerializer)
