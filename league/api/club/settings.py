"""The club's own settings."""

from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.auth import directors_write
from league.api.serializers import BasisField, StrictModelSerializer
from league.api.views import Resource
from league.models import Club
from league.services.club.settings import CLUB_FIELDS, change_club


class ClubSerializer(StrictModelSerializer):
    basis = BasisField()

    class Meta:
        model = Club
        fields = (*CLUB_FIELDS, "basis")


class TheClub(Resource):
    serializer_class = ClubSerializer
    access = directors_write(Access.PUBLIC)

    def retrieve(self, request: Request) -> Response:
        """The club's name, time zone and paper size."""
        return self.shown(Club.load())

    def partial_update(self, request: Request) -> Response:
        """Change the club's settings."""
        return self.shown(change_club(self.by, **self.parsed()))
