"""The links in QR codes, and the paper that carries them."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.dataclasses import mirror, plain
from league.api.serializers import StrictSerializer
from league.api.views import EventResource
from league.files.pdf.download import paper_size
from league.files.pdf.poster import poster_pdf
from league.files.pdf.table_cards import table_cards_pdf
from league.http.qr_links import SECRET_HEADERS, card_links, phone_site
from league.models import Club
from league.queries.rounds.open_rounds import due_matches
from league.services.live.links import links_for_sheets, links_for_tables, revoke_links

_prints = extend_schema(
    parameters=[OpenApiParameter("paper", enum=Club.Paper.values, description="The club’s, unless given.")],
    responses={(200, "application/pdf"): OpenApiTypes.BINARY},
)


@dataclass(frozen=True)
class Link:
    table: int | None
    match: int | None
    token: str
    address: str


@dataclass(frozen=True)
class Links:
    results: list[Link]


class RevokeSerializer(StrictSerializer):
    table = serializers.IntegerField(
        min_value=1, max_value=32767, allow_null=True, help_text="Null revokes every table’s."
    )


class RevokedSerializer(StrictSerializer):
    revoked = serializers.IntegerField()


class Codes(EventResource):
    tag = "phones"
    access = {"get": Access.SCORER, "post": Access.DIRECTOR}

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        self.headers |= SECRET_HEADERS
        return super().finalize_response(request, response, *args, **kwargs)

    @extend_schema(responses=mirror(Links))
    def links(self, request: Request, slug: str) -> Response:
        """A link for each table's card, then one for the sheet of each match that is due."""
        event = self.event
        due = (card.match for card in due_matches(event))
        links = [*links_for_tables(self.by, event), *links_for_sheets(self.by, event, due).values()]
        site = phone_site(request)
        shown = [Link(one.table, one.match_id, one.token, site + one.get_absolute_url()) for one in links]
        return Response(plain(Links(shown)))

    @extend_schema(request=RevokeSerializer, responses={200: RevokedSerializer})
    def revoke(self, request: Request, slug: str) -> Response:
        """Stop a table's card and sheets from opening. The next ones printed have new links."""
        return Response({"revoked": revoke_links(self.by, self.event, **self.parsed(RevokeSerializer))})

    @_prints
    def table_cards(self, request: Request, slug: str) -> HttpResponse:
        """A card with a QR code for each table."""
        paper = paper_size(request.query_params.get("paper"))
        return table_cards_pdf(self.event.name, card_links(request, self.event), paper).response()

    @_prints
    def poster(self, request: Request) -> HttpResponse:
        """The poster that brings phones to the site."""
        paper = paper_size(request.query_params.get("paper"))
        return poster_pdf(Club.load().name, phone_site(request), paper).response()
