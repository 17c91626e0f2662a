"""A match's games: checking a sheet, saving it, and its history."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import pairwise
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.errors import StaleSheet
from league.api.events.events import RulesChoiceSerializer
from league.api.schema_notes import example
from league.api.sheets.serializers import (
    SHEET_EXAMPLE,
    CheckSheetSerializer,
    GameSerializer,
    HandsAndFinalSerializer,
    HistoryEntrySerializer,
    MoveSheetSerializer,
    RestoreSerializer,
    SaveSheetSerializer,
    SheetVerdictSerializer,
    VersionSerializer,
    take_sheet_input,
)
from league.api.views import EventResource, Resource, takes_only_consent
from league.errors import Refused, Stale
from league.models import Game, Match, SheetVersion
from league.queries.rounds.cards import match_card
from league.queries.sheets.game_records import game_records, visible_versions
from league.queries.sheets.inputs import SheetInput, check_input, game_versions
from league.queries.visibility import published_match
from league.services.events.events import named_rules
from league.services.sheets import misplaced, saving
from scoring import MAX_HANDS, Ending, Sheet, check_sheet


class MatchResource(EventResource):
    tag = "sheets"

    @cached_property
    def match(self) -> Match:
        if (match := published_match(self.event, self.kwargs["match_id"])) is None:
            raise Http404
        return match

    def found(self, game: int) -> int:
        if not 1 <= game <= self.match.round.best_of:
            raise Http404
        return game


class Games(MatchResource):
    queryset = Game.objects.none()
    serializer_class = GameSerializer
    pagination_class = None
    lookup_url_kwarg = "game"
    access = {
        "list": Access.PUBLIC,
        "retrieve": Access.PUBLIC,
        "check": Access.SCORER,
        "swap": Access.SCORER,
        "move": Access.DIRECTOR,
        "empty": Access.DIRECTOR,
    }

    def list(self, request: Request, slug: str, match_id: int) -> Response:
        """The match's one, three or five games, each with the sheet that counts."""
        return self.shown(game_records(self.match))

    def retrieve(self, request: Request, slug: str, match_id: int, game: int) -> Response:
        """One game, hand by hand."""
        return self.shown(game_records(self.match)[self.found(game) - 1])

    @extend_schema(
        request=CheckSheetSerializer, responses=SheetVerdictSerializer, examples=[example(SHEET_EXAMPLE)]
    )
    @action(detail=True, methods=["post"])
    def check(self, request: Request, slug: str, match_id: int, game: int) -> Response:
        """Check a sheet under the event's rules, with this table's names and shaker. Nothing is saved.

        A wrong sheet still gets 200, with its `findings` and `suspects`.
        """
        card, sent = match_card(self.match.pk), self.parsed(CheckSheetSerializer)
        if not card.seated:
            raise Refused("This match has no sheet: it is a bye, or is still waiting for its teams.")
        verdict = check_input(card, take_sheet_input(sent), self.event.rules, game=self.found(game), **sent)
        return self.shown(verdict, SheetVerdictSerializer)

    @extend_schema(request=MoveSheetSerializer, responses={201: VersionSerializer})
    @action(detail=True, methods=["post"])
    def move(self, request: Request, slug: str, match_id: int, game: int) -> Response:
        """Move the counted sheet to another game. If that has a result, the two trade places."""
        return self._put_right(misplaced.move_sheet, MoveSheetSerializer)

    @extend_schema(request=RestoreSerializer, responses={201: VersionSerializer})
    @action(detail=True, methods=["post"])
    def swap(self, request: Request, slug: str, match_id: int, game: int) -> Response:
        """Give each side of the counted sheet the other's hands and score."""
        return self._put_right(misplaced.swap_sheet_sides, RestoreSerializer)

    @extend_schema(request=RestoreSerializer, responses={201: VersionSerializer})
    @action(detail=True, methods=["post"])
    def empty(self, request: Request, slug: str, match_id: int, game: int) -> Response:
        """Take the game's result away. Its history stays."""
        return self._put_right(misplaced.empty_sheet, RestoreSerializer)

    def _put_right(self, service: Callable[..., SheetVersion], using: type[RestoreSerializer]) -> Response:
        version = service(self.by, self.match, game=self.found(self.kwargs["game"]), **self.parsed(using))
        return self.shown(version, VersionSerializer, status=201)


class Versions(MatchResource):
    queryset = SheetVersion.objects.none()
    serializer_class = VersionSerializer
    lookup_url_kwarg = "number"
    access = {"restore": Access.DIRECTOR, "get": Access.SCORER, "post": Access.SCORER}

    @extend_schema(responses=HistoryEntrySerializer(many=True))
    def list(self, request: Request, **route: Any) -> Response:
        """The game's history, oldest first. A second typist is not shown the first one's sheet."""
        versions = visible_versions(self.by.account, self.match, self.found(route["game"]))
        context = {"view": self, "before": {later: earlier for earlier, later in pairwise(versions)}}
        page = HistoryEntrySerializer(self.paginate_queryset(versions), many=True, context=context)
        return self.get_paginated_response(page.data)

    def retrieve(self, request: Request, **route: Any) -> Response:
        """One version."""
        return self.shown(self.get_object())

    @extend_schema(request=SaveSheetSerializer, examples=[example({"base": 0, **SHEET_EXAMPLE})])
    def create(self, request: Request, **route: Any) -> Response:
        """Save a sheet, or correct one. Sending the same sheet again adds nothing.

        The answer's `status` says whether it counts. Where sheets are typed twice, the first is `pending`
        until the second makes it `counted` or `disputed`. It asks before it changes a counted result or
        replaces `tapped` hands. Those become a version just before yours, so take the next `base` from the
        answer.
        """
        game, sent = self.found(route["game"]), self.parsed(SaveSheetSerializer)
        sheet = take_sheet_input(sent)
        with self._showing_both(sheet):
            return self.shown(saving.save_sheet(self.by, self.match, sheet, game=game, **sent), status=201)

    @extend_schema(request=RestoreSerializer, responses={201: VersionSerializer})
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, **route: Any) -> Response:
        """Go back to this version, by adding a copy of it. An unfinished game goes back on the phone."""
        version, sent = self.get_object(), self.parsed(RestoreSerializer)
        with self._showing_both(SheetInput.of(version)):
            return self.shown(saving.restore_version(self.by, version, **sent), status=201)

    @takes_only_consent()
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, **route: Any) -> Response:
        """Make a waiting sheet count. Choosing in a dispute, or skipping a typist, takes a director."""
        # A director may count a sheet that is still hidden from them as a possible second typist.
        version = get_object_or_404(
            game_versions(self.match, self.found(route["game"])), number=route["number"]
        )
        return self.shown(saving.confirm_version(self.by, version))

    @takes_only_consent()
    @action(detail=True, methods=["post"])
    def discard(self, request: Request, **route: Any) -> Response:
        """Set a draft aside. Whatever counted before still does."""
        return self.shown(saving.discard_draft(self.by, self.get_object()))

    def get_object(self) -> SheetVersion:
        if version := self._visible(self.kwargs["number"]):
            return version
        raise Http404

    def _visible(self, number: int) -> SheetVersion | None:
        versions = visible_versions(self.by.account, self.match, self.found(self.kwargs["game"]))
        return next((version for version in versions if version.number == number), None)

    @contextmanager
    def _showing_both(self, yours: SheetInput) -> Iterator[None]:
        try:
            yield
        except Stale as stale:
            if stale.latest is None:
                raise
            theirs = self._visible(stale.latest)
            raise StaleSheet(
                stale,
                yours=vars(yours),
                theirs=self.shown(theirs, VersionSerializer).data if theirs else None,
            ) from None


class LooseSheetSerializer(RulesChoiceSerializer, HandsAndFinalSerializer):
    """A sheet that belongs to no match."""

    ending = serializers.ChoiceField([ending.value for ending in Ending], default=Ending.PLAYED.value)
    names = serializers.ListField(
        child=serializers.CharField(allow_blank=True, max_length=100),
        default=list,
        max_length=4,
        help_text="The players, clockwise from North, for the messages.",
    )
    first_shaker = serializers.IntegerField(default=None, allow_null=True, min_value=0, max_value=3)
    hand_limit = serializers.IntegerField(default=None, allow_null=True, min_value=1, max_value=MAX_HANDS)


class LooseSheets(Resource):
    tag = "sheets"
    access = Access.PUBLIC

    @extend_schema(
        request=LooseSheetSerializer, responses=SheetVerdictSerializer, examples=[example(SHEET_EXAMPLE)]
    )
    def check(self, request: Request) -> Response:
        """Check any sheet, under rules given by name or setting by setting. Nothing is saved.

        A wrong sheet still gets 200, with its `findings` and `suspects`. For a game that is still going, send
        `in_progress` as its `ending`.
        """
        sent = self.parsed(LooseSheetSerializer)
        sheet = Sheet(
            rows=sent.get("hands", ()),
            final=sent.get("final"),
            ending=Ending(sent["ending"]),
            names=sent["names"],
            first_shaker=sent["first_shaker"],
            hand_limit=sent["hand_limit"],
        )
        rules = sent.get("rules") or named_rules(sent["rules_name"])
        return self.shown(check_sheet(sheet, rules), SheetVerdictSerializer)
