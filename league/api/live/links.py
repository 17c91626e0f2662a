"""The links in QR codes, and the paper that carries them."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.schema_notes import prints
from league.api.serializers import StrictSerializer
from league.api.views import EventResource
from league.basis import basis_of
from league.files.exports.downloads import paper_size
from league.files.pdf.poster import poster_pdf
from league.files.pdf.table_cards import table_cards_pdf
from league.http.qr_links import card_links, phone_site
from league.models import Club
from league.queries.live.links import revoking_facts
from league.queries.rounds.open_rounds import due_matches
from league.services.live.links import links_for_sheets, links_for_tables, revoke_links


class TableLinkSerializer(StrictSerializer):
    table = serializers.IntegerField(allow_null=True)
    match = serializers.IntegerField(allow_null=True)
    token = serializers.CharField()
    address = serializers.CharField()


class LinksSerializer(StrictSerializer):
    results = TableLinkSerializer(many=True)
    basis = serializers.CharField(help_text="To send with `revoke`, so that a repeat stops no newer codes.")


class RevokeSerializer(StrictSerializer):
    table = serializers.IntegerField(
        min_value=1, max_value=32767, allow_null=True, help_text="Null revokes every printed code."
    )


class RevokedSerializer(StrictSerializer):
    revoked = serializers.IntegerField()


class TableLinks(EventResource):
    tag = "phones"
    has_secrets = True
    access = {"get": Access.SCORER, "post": Access.DIRECTOR}

    @extend_schema(responses=LinksSerializer)
    def links(self, request: Request, slug: str) -> Response:
        """A link for each table's card, then one for the sheet of each match that is due."""
        event = self.event
        due = (card.match for card in due_matches(event))
        cards = links_for_tables(self.by, event, required=False)
        links = [*cards, *links_for_sheets(self.by, event, due).values()]
        site = phone_site(request)
        results = [
            {
                "table": one.table,
                "match": one.match_id,
                "token": one.token,
                "address": site + one.get_absolute_url(),
            }
            for one in links
        ]
        return self.shown({"results": results, "basis": basis_of(revoking_facts(event))}, LinksSerializer)

    @extend_schema(request=RevokeSerializer, responses={200: RevokedSerializer})
    def revoke(self, request: Request, slug: str) -> Response:
        """Stop a table's card and sheets from opening. The next ones printed have new links."""
        return Response({"revoked": revoke_links(self.by, self.event, **self.parsed(RevokeSerializer))})

    @prints
    def table_cards(self, request: Request, slug: str) -> HttpResponse:
        """A card with a QR code for each table."""
        paper = paper_size(request.query_params.get("paper"))
        return table_cards_pdf(self.event.name, card_links(request, self.event), paper).response()

    @prints
    def poster(self, request: Request) -> HttpResponse:
        """The poster that brings phones to the site."""
        paper = paper_size(request.query_params.get("paper"))
        return poster_pdf(Club.load().name, phone_site(request), paper).response()
