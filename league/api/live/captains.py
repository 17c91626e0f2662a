"""Captains' links: what a director does with them, and what a captain does through one."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.live import captain_serializers as shapes
from league.api.schema_notes import prints
from league.api.views import EventResource, Resource, takes_only_consent
from league.files.exports.downloads import paper_size
from league.files.pdf.captain_letters import captain_letters_pdf
from league.http.captain_links import captain_addresses, captain_for
from league.http.drafts import site_for_drafts
from league.models.live import Captain
from league.queries.live.captains import team_matches
from league.queries.notices.by_hand import opponents_of
from league.services.live import captain_reports
from league.services.live.captains import captain_of, captains_of, change_captain, revoke_captain


class SecretResource(Resource):
    tag = "phones"
    has_secrets = True
    keeps_receipts = False


class CaptainLinks(SecretResource, EventResource):
    access = Access.DIRECTOR
    serializer_class = shapes.CaptainSerializer

    @extend_schema(responses=shapes.CaptainsSerializer)
    def links(self, request: Request, slug: str) -> Response:
        """Each team's lasting link, and its home address."""
        return self.shown({"results": captains_of(self.by, self.event)}, shapes.CaptainsSerializer)

    def change(self, request: Request, slug: str, entrant_id: int) -> Response:
        """Change a team's home address, or its captain's phone and email. Only its opponents see them."""
        return self.shown(change_captain(self.by, self._captain(entrant_id), **self.parsed()))

    @takes_only_consent()
    def revoke(self, request: Request, slug: str, entrant_id: int) -> Response:
        """Stop a captain's link, and make a new one. `basis` is the `link_basis` that you read."""
        return self.shown(revoke_captain(self.by, self._captain(entrant_id)))

    @prints
    def letters(self, request: Request, slug: str) -> HttpResponse:
        """A page for each captain, with the link as a QR code and the team's schedule."""
        addresses = captain_addresses(request, captains_of(self.by, self.event, withdrawn=False))
        paper = paper_size(request.query_params.get("paper"))
        return captain_letters_pdf(self.event, addresses, paper).response()

    def _captain(self, entrant_id: int) -> Captain:
        return captain_of(self.by, get_object_or_404(self.event.entrants, pk=entrant_id))


def _writes(body: type[shapes.OwnMatchSerializer]) -> Callable[[Any], Any]:
    """Declares a POST that takes this body and answers with the team's schedule."""
    describe = extend_schema(request=body, responses=shapes.TeamScheduleSerializer)
    return lambda method: describe(action(detail=True, methods=["post"], serializer_class=body)(method))


class CaptainSchedule(SecretResource):
    access = Access.LINK
    authentication_classes = ()
    serializer_class = shapes.TeamScheduleSerializer
    lookup_field = "token"
    lookup_value_converter = "slug"

    @cached_property
    def captain(self) -> Captain:
        if captain := captain_for(self.request, self.kwargs["token"]):
            return captain
        raise NotFound("This link is wrong, or has been replaced. Ask the director for a new one.")

    def retrieve(self, request: Request, token: str) -> Response:
        """The team's matches, each with any score or date that waits for an answer."""
        return self._schedule()

    @_writes(shapes.CaptainReportSerializer)
    def report(self, request: Request, token: str) -> Response:
        """Report a whole match, for the other captain to agree to."""
        return self._write(captain_reports.report_scores)

    @_writes(shapes.OwnMatchSerializer)
    def agree(self, request: Request, token: str) -> Response:
        """Make the other captain's report count."""
        return self._write(captain_reports.agree_to_scores)

    @_writes(shapes.OwnMatchSerializer)
    def dispute(self, request: Request, token: str) -> Response:
        """Say that the other captain's report is not right."""
        return self._write(captain_reports.dispute_scores)

    @_writes(shapes.ProposeSerializer)
    def propose(self, request: Request, token: str) -> Response:
        """Propose a new date or place. `basis` is the match's `date_basis`."""
        return self._write(captain_reports.propose_date)

    @_writes(shapes.DateAnswerSerializer)
    def answer(self, request: Request, token: str) -> Response:
        """Accept or decline the date that the other captain proposed. `basis` is the match's `date_basis`."""
        return self._write(captain_reports.answer_date)

    @extend_schema(request=shapes.OwnMatchSerializer, responses=shapes.CaptainPadSerializer)
    @action(detail=True, methods=["post"])
    def pad(self, request: Request, token: str) -> Response:
        """The token of the team's own pad for a match, to send hands to `/pads/`."""
        link = captain_reports.open_pad(self.by, self.captain, **self.parsed(shapes.OwnMatchSerializer))
        return self.shown(link, shapes.CaptainPadSerializer)

    def _write(self, service: Callable[..., object]) -> Response:
        if not self.by.basis:
            raise ValidationError({"basis": ["Send the one that you read with the match."]})
        service(self.by, self.captain, **self.parsed())
        return self._schedule()

    def _schedule(self) -> Response:
        entrant = self.captain.entrant
        matches = team_matches(entrant)
        opponents = opponents_of(entrant, matches, site_for_drafts(self.request))
        shown = {"entrant": entrant, "matches": matches, "opponents": opponents.values()}
        return self.shown(shown, shapes.TeamScheduleSerializer)
