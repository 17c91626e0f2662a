"""The replay that is attached to a hand on a sheet."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.errors import FindingSerializer
from league.api.referee.serializers import RecordField, VerdictField
from league.api.serializers import StrictSerializer
from league.api.sheets.views import MatchResource
from league.queries.sheets.replays import Review, sheet_hand
from league.services.sheets.replays import attach_replay, remove_replay


class NewReplaySerializer(StrictSerializer):
    hand = RecordField()


class AttachedReplaySerializer(NewReplaySerializer):
    verdict = VerdictField()
    agrees = serializers.BooleanField(help_text="False once a correction or new rules contradict it.")
    findings = FindingSerializer(many=True, help_text="Where it and the sheet differ.")


class Replays(MatchResource):
    tag = "referee"
    serializer_class = AttachedReplaySerializer
    access = {"get": Access.PUBLIC, "put": Access.SCORER, "delete": Access.SCORER}

    def retrieve(self, request: Request, game: int, hand: int, **route: Any) -> Response:
        """The replay of this hand, held against the sheet that counts now."""
        on_sheet = sheet_hand(self.match, game, hand)
        if on_sheet.replay is None:
            raise Http404
        return self._shown(on_sheet.replay.record, on_sheet.review(on_sheet.replay.record))

    @extend_schema(request=NewReplaySerializer)
    def update(self, request: Request, game: int, hand: int, **route: Any) -> Response:
        """Attach a replay, or replace it. One that does not agree with the sheet is refused."""
        match, record = self.match, self.parsed(NewReplaySerializer)["hand"]
        review = attach_replay(self.by, match, record, game=self.found(game), hand=hand)
        return self._shown(review.verdict.hand and review.verdict.hand.as_json(), review)

    def destroy(self, request: Request, game: int, hand: int, **route: Any) -> Response:
        """Remove the replay. The sheet stays as it is."""
        remove_replay(self.by, self.match, game=self.found(game), hand=hand)
        return Response(status=204)

    def _shown(self, record: object, review: Review) -> Response:
        verdict = review.verdict.as_json()
        return self.shown(
            {"hand": record, "verdict": verdict, "agrees": review.agrees, "findings": review.findings}
        )
