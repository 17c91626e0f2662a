"""The switch for phones."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.access import Access
from league.api.serializers import StrictSerializer
from league.api.views import Resource
from league.http.laptop import PhoneStatus, is_at_laptop
from league.services.club.laptop import MAX_WIFI_NAME_LENGTH, MAX_WIFI_PASSWORD_LENGTH, change_phones


class NetworkSerializer(serializers.Serializer[Any]):
    address = serializers.CharField()
    adapter = serializers.CharField()
    virtual = serializers.BooleanField(help_text="A VPN's or a virtual machine's, so used only if chosen.")


class PhonesSerializer(StrictSerializer):
    on = serializers.BooleanField(help_text="Can be changed only from the laptop itself.")
    address = serializers.CharField(
        allow_blank=True, max_length=15, help_text="One of `networks`. Empty takes the likeliest."
    )
    wifi_name = serializers.CharField(allow_blank=True, max_length=MAX_WIFI_NAME_LENGTH)
    wifi_password = serializers.CharField(
        allow_blank=True, trim_whitespace=False, max_length=MAX_WIFI_PASSWORD_LENGTH
    )
    site = serializers.CharField(read_only=True, help_text="What phones open. Empty on no network.")
    networks = NetworkSerializer(many=True, read_only=True)
    last_visit = serializers.DateTimeField(
        read_only=True, allow_null=True, help_text="When another device last got through."
    )


class Phones(Resource):
    serializer_class = PhonesSerializer
    access = Access.DIRECTOR
    tag = "club"

    def retrieve(self, request: Request) -> Response:
        """Whether phones can reach the laptop, and where."""
        return self.shown(PhoneStatus(request))

    def partial_update(self, request: Request) -> Response:
        """Turn phones on or off with no restart, or change what they are told. It is remembered."""
        change_phones(self.by, at_laptop=is_at_laptop(request), **self.parsed())
        return self.retrieve(request)
