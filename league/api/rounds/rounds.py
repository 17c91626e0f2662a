"""Rounds and their matches. A director reaches a preview's by its id, and nobody else at all."""

from typing import Any

from django.db.models import F, QuerySet
from django_filters.rest_framework import ChoiceFilter, FilterSet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.auth import directors_write
from league.api.paging import RoundPaging
from league.api.serializers import ConfirmedSerializer, FlagFilter, Id, StrictSerializer, WholeFilter
from league.api.views import EventResource
from league.limits import MAX_TABLE
from league.models import Entrant, Match, Outcome, Round, Seat
from league.models.stages import BEST_OF
from league.queries.rounds.cards import MatchCard, RoundCard, match_card, match_cards, round_cards
from league.queries.visibility import published_matches, published_rounds
from league.services.rounds import changes, swaps

_PREVIEWED = (Round.Status.PUBLISHED, Round.Status.PREVIEW)


class SeatSerializer(StrictSerializer):
    position = serializers.IntegerField(help_text="0 to 3, clockwise from North.")
    entrant = serializers.IntegerField()
    player = serializers.IntegerField(allow_null=True)
    name = serializers.CharField(help_text="Empty for a team whose players were never named.")


class SideSerializer(StrictSerializer):
    name = serializers.CharField(help_text="Until a bracket fills the side, who it is waiting for.")
    entrants = serializers.ListField(child=serializers.IntegerField())
    seats = SeatSerializer(many=True)


class ResultSerializer(StrictSerializer):
    score = serializers.ListField(child=serializers.IntegerField())
    winner = serializers.IntegerField(allow_null=True)


class MatchSerializer(StrictSerializer):
    """Scores follow the order of `sides`, and a `winner` is an index into it. A bye has one side."""

    id = serializers.IntegerField(source="match.pk")
    stage = serializers.IntegerField(source="match.round.stage_id")
    round = serializers.IntegerField(source="match.round_id")
    round_number = serializers.IntegerField(source="match.round.number")
    table = serializers.IntegerField(source="match.table", allow_null=True)
    turn = serializers.IntegerField(source="match.turn", help_text="Past 1 when the hall is short of tables.")
    pool = serializers.IntegerField(source="match.pool", allow_null=True)
    node = serializers.CharField(source="match.node", help_text="Its key in a bracket.")
    date = serializers.DateField(source="match.date", allow_null=True, help_text="Null means the round’s.")
    time = serializers.TimeField(source="match.time", allow_null=True)
    best_of = serializers.IntegerField(source="match.round.best_of")
    first_shaker = serializers.IntegerField(source="match.first_shaker", help_text="A seat’s position.")
    sides = SideSerializer(many=True)
    outcome = serializers.ChoiceField(Outcome.values, source="match.outcome")
    winner = serializers.IntegerField(source="match.winner", allow_null=True)
    results = serializers.SerializerMethodField(help_text="Each game that was played and counts.")
    next_game = serializers.IntegerField(help_text="The game to enter now, or the last if the match is over.")
    unsettled = serializers.CharField(
        help_text="`draft`, `pending` or `disputed` if a sheet was typed but does not count. Else empty."
    )

    @extend_schema_field(ResultSerializer(many=True))
    def get_results(self, card: MatchCard) -> list[dict[str, Any]]:
        return [{"score": score, "winner": winner} for score, winner in card.match.results]


class RoundSerializer(StrictSerializer):
    id = serializers.IntegerField(source="round.pk")
    stage = serializers.IntegerField(source="round.stage_id")
    number = serializers.IntegerField(source="round.number")
    status = serializers.ChoiceField(Round.Status.values, source="round.status")
    best_of = serializers.IntegerField(source="round.best_of")
    date = serializers.DateField(source="round.date", allow_null=True, help_text="Null means the event’s.")
    time = serializers.TimeField(source="round.time", allow_null=True)
    finished = serializers.BooleanField()
    tables = MatchSerializer(many=True)
    byes = MatchSerializer(many=True)


class SwapSerializer(StrictSerializer):
    one = Id(queryset=Entrant.objects.all(), event_path="event")
    other = Id(queryset=Entrant.objects.all(), event_path="event")


class RoundChangeSerializer(ConfirmedSerializer):
    date = serializers.DateField(required=False, allow_null=True)
    time = serializers.TimeField(required=False, allow_null=True)
    best_of = serializers.ChoiceField(BEST_OF, required=False)
    move_later = serializers.BooleanField(required=False, help_text="Move the later rounds by as many days.")


class MoveSerializer(StrictSerializer):
    table = serializers.IntegerField(min_value=1, max_value=MAX_TABLE)


class RoundFilter(FilterSet):  # type: ignore[misc]
    stage = WholeFilter()
    number = WholeFilter()


class Rounds(EventResource):
    tag = "rounds"
    queryset = Round.objects.none()
    serializer_class = RoundSerializer
    filterset_class = RoundFilter
    pagination_class = RoundPaging
    access = directors_write(Access.PUBLIC)

    def get_queryset(self) -> QuerySet[Round]:
        if self.detail and self.for_director:
            return Round.objects.filter(stage__event=self.event, status__in=_PREVIEWED)
        return published_rounds(self.event)

    def list(self, request: Request, slug: str) -> Response:
        """The published rounds, in order, each with its seating."""
        return self.paged(fill=round_cards)

    def retrieve(self, request: Request, slug: str, pk: int) -> Response:
        """One round."""
        return self.shown(_card_of(self.get_object()))

    @extend_schema(request=RoundChangeSerializer)
    def partial_update(self, request: Request, slug: str, pk: int) -> Response:
        """Change the date of a round, its time or the length of its matches."""
        round_ = changes.change_round(self.by, self.get_object(), **self.parsed(RoundChangeSerializer))
        return self.shown(_card_of(round_))

    @extend_schema(request=SwapSerializer)
    @action(detail=True, methods=["post"])
    def swap(self, request: Request, slug: str, pk: int) -> Response:
        """Two entrants change places in this round, whether it is a preview or published."""
        round_ = self.get_object()
        swaps.swap_entrants(self.by, round_, **self.parsed(SwapSerializer))
        return self.shown(_card_of(round_))


class MatchFilter(FilterSet):  # type: ignore[misc]
    stage = WholeFilter("round__stage")
    round = WholeFilter(help_text="A round’s id.")
    round_number = WholeFilter("round__number")
    table = WholeFilter()
    pool = WholeFilter()
    entrant = WholeFilter(method="seating")
    player = WholeFilter(method="seating")
    outcome = ChoiceFilter(choices=Outcome.choices)
    decided = FlagFilter(method="by_decided", help_text="`false` gives the results that are still missing.")

    def seating(self, matches: QuerySet[Match], name: str, pk: int) -> QuerySet[Match]:
        return matches.filter(pk__in=Seat.objects.filter(**{name: pk}).values("side__match"))

    def by_decided(self, matches: QuerySet[Match], name: str, decided: bool) -> QuerySet[Match]:
        return (matches.exclude if decided else matches.filter)(outcome=Outcome.NOT_PLAYED)


class Matches(EventResource):
    tag = "matches"
    queryset = Match.objects.none()
    serializer_class = MatchSerializer
    filterset_class = MatchFilter
    access = directors_write(Access.PUBLIC)

    def get_queryset(self) -> QuerySet[Match]:
        if self.detail and self.for_director:
            return Match.objects.filter(round__stage__event=self.event, round__status__in=_PREVIEWED)
        return published_matches(self.event).order_by(
            "round__stage__number", "round__number", "turn", F("table").asc(nulls_last=True), "id"
        )

    def list(self, request: Request, slug: str) -> Response:
        """The matches of the published rounds, by round and table."""
        return self.paged(fill=_cards_in_order)

    def retrieve(self, request: Request, slug: str, pk: int) -> Response:
        """One match."""
        return self.shown(match_card(self.get_object().pk))

    @extend_schema(request=MoveSerializer)
    @action(detail=True, methods=["post"])
    def move(self, request: Request, slug: str, pk: int) -> Response:
        """Move to another table. A match that is there already takes this one's."""
        match = swaps.move_to_table(self.by, self.get_object(), **self.parsed(MoveSerializer))
        return self.shown(match_card(match.pk))


def _card_of(round_: Round) -> RoundCard:
    return round_cards([round_])[0]


def _cards_in_order(matches: list[Match]) -> list[MatchCard]:
    places = {match.pk: place for place, match in enumerate(matches)}
    return sorted(match_cards(Match.objects.filter(pk__in=places)), key=lambda card: places[card.match.pk])
