"""Matches. A director reaches a preview's by its id, and nobody else at all."""

from django.db.models import F, QuerySet
from django_filters.rest_framework import ChoiceFilter, FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.auth import directors_write
from league.api.rounds.rounds import PREVIEWED
from league.api.rounds.serializers import MatchSerializer, MoveSerializer, RescheduleSerializer
from league.api.serializers import FlagFilter, WholeFilter
from league.api.views import EventResource
from league.models import Match, Outcome, Seat
from league.queries.rounds.cards import MatchCard, match_card, match_cards
from league.queries.visibility import published_matches
from league.services.rounds import changes, swaps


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
        if self.detail and self.for_director and self.action != "reschedule":
            return Match.objects.filter(round__stage__event=self.event, round__status__in=PREVIEWED)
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

    @extend_schema(request=RescheduleSerializer)
    @action(detail=True, methods=["post"])
    def reschedule(self, request: Request, slug: str, pk: int) -> Response:
        """Play one match on another day than its round."""
        match = changes.move_match(self.by, self.get_object(), **self.parsed(RescheduleSerializer))
        return self.shown(match_card(match.pk))


def _cards_in_order(matches: list[Match]) -> list[MatchCard]:
    places = {match.pk: place for place, match in enumerate(matches)}
    return sorted(match_cards(Match.objects.filter(pk__in=places)), key=lambda card: places[card.match.pk])
