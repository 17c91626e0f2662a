"""The PDFs that the site prints."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from league.access import Access
from league.api.club.rule_sets import get_rule_set
from league.api.schema_notes import PAPER, prints
from league.api.views import EventResource
from league.files.exports.downloads import paper_size
from league.files.pdf.bracket import brackets_pdf
from league.files.pdf.rule_card import event_rule_card_pdf, rule_card_pdf
from league.files.pdf.schedule import schedule_pdf
from league.files.pdf.score_sheets import (
    SHEET_CHOICES,
    blank_sheet_pdf,
    blank_title,
    only_called,
    score_sheets_pdf,
    sheets_to_print,
    still_to_play,
    wants_slips,
)
from league.files.pdf.seating import seating_pdf
from league.http.qr_links import sheet_links
from league.http.snapshots import public_file
from league.models import Club, Event, Round
from league.queries.rounds.cards import RoundCard, event_rounds, round_cards
from league.queries.visibility import published_rounds
from scoring import Rules

_SHEET = OpenApiParameter(
    "sheet", enum=SHEET_CHOICES, description="Unless given, slips if the event keeps only final scores."
)
_prints_sheets = extend_schema(
    parameters=[PAPER, _SHEET], responses={(200, "application/pdf"): OpenApiTypes.BINARY}
)


class Paper(EventResource):
    tag = "paper"
    access = {"event_sheets": Access.SCORER, "round_sheets": Access.SCORER, "get": Access.PUBLIC}

    @property
    def paper(self) -> Club.Paper:
        return paper_size(self.request.query_params.get("paper"))

    @property
    def round(self) -> Round:
        return get_object_or_404(published_rounds(self.event), pk=self.kwargs["round_id"])

    @prints
    def seating(self, request: Request, slug: str, round_id: int) -> HttpResponse:
        """Where everyone sits in a round, by table and by name."""
        return public_file(request, seating_pdf, self.event, self.round, self.paper)

    @prints
    def event_schedule(self, request: Request, slug: str) -> HttpResponse:
        """Every published round."""
        return public_file(request, schedule_pdf, self.event, self.paper)

    @prints
    def brackets(self, request: Request, slug: str) -> HttpResponse:
        """The event's brackets, drawn."""
        return public_file(request, brackets_pdf, self.event, self.paper)

    @_prints_sheets
    def round_sheets(self, request: Request, slug: str, round_id: int) -> HttpResponse:
        """A score sheet for each game at each table of a round."""
        return self._sheets(round_cards([self.round]))

    @_prints_sheets
    def event_sheets(self, request: Request, slug: str) -> HttpResponse:
        """The score sheets of the published rounds that are still to be played, or else of the last."""
        return self._sheets(still_to_play(event_rounds(self.event)))

    @_prints_sheets
    def called_sheets(self, request: Request, slug: str) -> HttpResponse:
        """The score sheets of the matches that are called to tables now, each with its table."""
        return self._sheets(only_called(event_rounds(self.event)))

    @_prints_sheets
    def event_blank(self, request: Request, slug: str) -> HttpResponse:
        """A blank score sheet for this event."""
        return self._blank(self.event.name, self.event.rules, self.event)

    @prints
    def event_card(self, request: Request, slug: str) -> HttpResponse:
        """The rules of this event on one page."""
        return public_file(request, event_rule_card_pdf, self.event, self.paper)

    @_prints_sheets
    def blank(self, request: Request, key: str) -> HttpResponse:
        """A blank score sheet for a preset or house rules."""
        return self._blank(Club.load().name, get_rule_set(key).rules, None)

    @prints
    def card(self, request: Request, key: str) -> HttpResponse:
        """A preset or house rules on one page."""
        found = get_rule_set(key)
        return public_file(request, rule_card_pdf, found.title, found.rules, self.paper)

    def _sheets(self, rounds: list[RoundCard]) -> HttpResponse:
        links = sheet_links(self.request, sheets_to_print(rounds))
        slips = wants_slips(self.request.query_params.get("sheet"), self.event)
        return score_sheets_pdf(self.event, rounds, self.paper, links, score_only=slips).response()

    def _blank(self, heading: str, rules: Rules, event: Event | None) -> HttpResponse:
        slips = wants_slips(self.request.query_params.get("sheet"), event)
        return public_file(
            self.request,
            blank_sheet_pdf,
            heading,
            rules,
            self.paper,
            score_only=slips,
            winners_only=bool(event and event.winners_only),
            title=blank_title(event),
        )
