"""Scoring at the table. The token in the address is all that is asked for."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.live import pad_serializers as shapes
from league.api.views import Resource
from league.http import throttling
from league.http.qr_links import SECRET_HEADERS
from league.models import TableLink
from league.queries.live.clock import live_headers
from league.queries.live.pad_screens import pad_screen, screen_edition
from league.queries.lookups import find_link
from league.services.live import pad_results, pads

# Shared by all requests, since building its fields costs more than filling them.
_PAD = shapes.PadSerializer()


def _writes(shape: type[shapes.AimSerializer]) -> Callable[[Any], Any]:
    describe = extend_schema(request=shape, responses=shapes.PadSerializer)
    return lambda method: describe(action(detail=True, methods=["post"], serializer_class=shape)(method))


class Pads(Resource):
    tag = "phones"
    access = Access.LINK
    authentication_classes = ()
    serializer_class = shapes.PadSerializer
    lookup_field = "token"
    lookup_value_converter = "slug"

    @cached_property
    def link(self) -> TableLink:
        if link := throttling.look_up(self.request, self.kwargs["token"], find_link):
            return link
        raise NotFound("This code is wrong, or has been revoked. Ask the desk for a new one.")

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        self.headers |= SECRET_HEADERS
        return super().finalize_response(request, response, *args, **kwargs)

    @extend_schema(
        parameters=[
            OpenApiParameter("match", int, description="Stay on this match once a table card has moved on."),
            OpenApiParameter("If-None-Match", str, "header", description="The `ETag` that you last got."),
        ],
        responses={200: shapes.PadSerializer, 304: OpenApiResponse(description="Nothing has changed.")},
    )
    def retrieve(self, request: Request, token: str) -> Response:
        """The match that the link opens, its hands, and the questions that make the next one."""
        match = request.query_params.get("match", "0")
        if not (match.isascii() and match.isdigit() and len(match) < 19):
            raise ValidationError({"match": ["A match’s id is a whole number."]})
        headers = self._headers(int(match))
        if headers["ETag"] in request.headers.get("If-None-Match", ""):
            return Response(status=304, headers=headers)
        return self._screen(int(match))

    @_writes(shapes.NewHandSerializer)
    def hands(self, request: Request, token: str) -> Response:
        """Add a hand. The same hand from a second phone is kept once, and a different one is `stale`."""
        return self._write(pads.add_hand)

    @_writes(shapes.UndoSerializer)
    def undo(self, request: Request, token: str) -> Response:
        """Take back the last hand."""
        return self._write(pads.undo_hand)

    @_writes(shapes.FinishSerializer)
    def finish(self, request: Request, token: str) -> Response:
        """Send in the game. It counts at once, or is pending, by the event's `agreement`."""
        return self._write(pad_results.finish_game)

    @_writes(shapes.AgreeSerializer)
    def agree(self, request: Request, token: str) -> Response:
        """The other team makes a pending result count."""
        return self._write(pad_results.agree)

    @_writes(shapes.AnswerSerializer)
    def dispute(self, request: Request, token: str) -> Response:
        """Call the director to a pending result."""
        return self._write(pad_results.dispute)

    @_writes(shapes.AnswerSerializer)
    def reopen(self, request: Request, token: str) -> Response:
        """Take back a pending or disputed result, to correct its hands."""
        return self._write(pad_results.reopen)

    def _write(self, service: Callable[..., None]) -> Response:
        throttling.LINK_WRITES.spend(self.link.pk)
        sent = self.parsed()
        service(self.link, **sent)
        self.link.refresh_from_db(fields=["revision"])
        return self._screen(sent["aim"].match)

    def _screen(self, match: int) -> Response:
        headers = self._headers(match)  # First, so that it is never newer than what it stands for.
        return Response(_PAD.to_representation(pad_screen(self.link, match)), headers=headers)

    def _headers(self, match: int) -> dict[str, str]:
        return live_headers(screen_edition(self.link, match))
