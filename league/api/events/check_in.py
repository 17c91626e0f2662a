"""The door: who has checked in and paid, and the paper for it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.rounds.draws import DrawSerializer
from league.api.schema_notes import prints
from league.api.serializers import Id, ScreensNames, StrictModelSerializer, StrictSerializer
from league.api.views import EventResource
from league.basis import basis_of, row_facts
from league.files.exports.downloads import paper_size
from league.files.pdf.entrant_papers import door_list_pdf, team_cards_pdf
from league.http.snapshots import public_file
from league.limits import MAX_ENTRANTS
from league.models import Draw, Entrant
from league.models.sign_ups import CheckIn
from league.queries.events.door import DoorRow, door
from league.services.events import check_in


class CheckInSerializer(ScreensNames, StrictModelSerializer):
    free_text = ("note",)

    class Meta:
        model = CheckIn
        fields = check_in.CHECK_IN_FIELDS
        extra_kwargs = {"paid": {"help_text": "Null is not paid."}}


class DoorRowSerializer(serializers.Serializer[Any]):
    entrant = serializers.IntegerField(source="entrant.pk")
    number = serializers.IntegerField(source="entrant.number", allow_null=True)
    name = serializers.CharField(source="plain_name")
    players = serializers.CharField(help_text="Empty if `name` says who.")
    withdrawn = serializers.BooleanField(source="entrant.withdrawn")
    check_in = CheckInSerializer()
    basis = serializers.SerializerMethodField()

    def get_basis(self, row: DoorRow) -> str:
        return basis_of(row_facts(row.check_in))


class DoorSerializer(serializers.Serializer[Any]):
    expected = serializers.IntegerField()
    here = serializers.IntegerField()
    paid = serializers.IntegerField()
    collected = serializers.DecimalField(14, 2)
    rows = DoorRowSerializer(many=True)


class AbsentSerializer(StrictSerializer):
    entrants = serializers.ListField(
        child=Id(queryset=Entrant.objects.all(), event_path="event"), max_length=MAX_ENTRANTS
    )


class CheckIns(EventResource):
    tag = "entrants"
    serializer_class = CheckInSerializer
    access = {
        **dict.fromkeys(("retrieve", "partial_update", "door_list"), Access.SCORER),
        "leave_out": Access.DIRECTOR,
        "team_cards": Access.PUBLIC,
    }

    @extend_schema(responses=DoorSerializer)
    def retrieve(self, request: Request, slug: str) -> Response:
        """The list at the door, with its running counts."""
        return self.shown(door(self.event, real_names=self.for_director), DoorSerializer)

    def partial_update(self, request: Request, slug: str, pk: int) -> Response:
        """Check an entrant in, or record a payment or a note. What is not sent stays as it is."""
        entrant = get_object_or_404(self.event.entrants, pk=pk)
        return self.shown(check_in.check_in(self.by, entrant, **self.parsed()))

    @extend_schema(request=AbsentSerializer, responses={202: DrawSerializer})
    def leave_out(self, request: Request, slug: str, pk: int) -> Response:
        """Withdraw those of `entrants` who have still not checked in, and draw again."""
        draw = get_object_or_404(Draw, stage__event=self.event, pk=pk)
        again = check_in.draw_without_absent(self.by, draw, **self.parsed(AbsentSerializer))
        return self.shown(again, DrawSerializer, status=202)

    @prints
    def door_list(self, request: Request, slug: str) -> HttpResponse:
        """The list at the door, to print."""
        listed = door(self.event, real_names=False)
        return door_list_pdf(self.event, listed, paper_size(request.GET.get("paper"))).response()

    @prints
    def team_cards(self, request: Request, slug: str) -> HttpResponse:
        """A card for each entrant with its tables, to print."""
        return public_file(request, team_cards_pdf, self.event, paper_size(request.GET.get("paper")))
