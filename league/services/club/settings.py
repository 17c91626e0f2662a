"""Changing the club's settings."""

from typing import Any

from league.models import Account, Club, Event
from league.services.locks import changing_club, raise_revisions
from league.services.permissions import require_director
from league.services.validation import save_valid, set_fields

CLUB_FIELDS = ("name", "time_zone", "paper")


def change_club(by: Account, **fields: Any) -> Club:
    require_director(by, "change the club’s settings")
    with changing_club() as club:
        set_fields(club, fields, CLUB_FIELDS)
        raise_revisions(Event.objects.all())  # Every page carries the club's name.
        return save_valid(club)
