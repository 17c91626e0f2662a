"""Rounds. A director reaches a preview by its id, and nobody else at all."""

from django.db.models import QuerySet
from django_filters.rest_framework import FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.auth import directors_write
from league.api.paging import RoundPaging
from league.api.rounds.serializers import RoundChangeSerializer, RoundSerializer, SwapSerializer
from league.api.serializers import WholeFilter
from league.api.views import EventResource
from league.models import Round
from league.queries.rounds.cards import RoundCard, round_cards
from league.queries.visibility import published_rounds
from league.services.rounds import changes, swaps

PREVIEWED = (Round.Status.PUBLISHED, Round.Status.PREVIEW)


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
            return Round.objects.filter(stage__event=self.event, status__in=PREVIEWED)
        return published_rounds(self.event).select_related("stage__event")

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


def _card_of(round_: Round) -> RoundCard:
    return round_cards([round_])[0]
