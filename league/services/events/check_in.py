"""Recording who has come to the door and who has paid, and drawing without those who have not come."""

from collections.abc import Collection
from decimal import Decimal
from typing import Any

from league.basis import own_changes, row_facts
from league.errors import Refused
from league.models import Account, Draw, Entrant
from league.models.sign_ups import CheckIn
from league.queries.events.door import absent_from, check_in_of
from league.queries.events.sign_ups import flyer_of
from league.services.events.withdrawals import withdraw
from league.services.locks import changing
from league.services.permissions import require_director, require_scorer
from league.services.rounds.draws import request_draw
from league.services.validation import save_valid, set_fields

CHECK_IN_FIELDS = ("here", "paid", "note")


def check_in(by: Account, entrant: Entrant, *, basis: str = "", **fields: Any) -> CheckIn:
    """Change only the fields given, so that two volunteers can work on one list."""
    require_scorer(by)
    with changing(entrant.event):
        entrant.refresh_from_db()
        record = check_in_of(entrant)
        set_fields(record, own_changes(basis, row_facts(record), fields), CHECK_IN_FIELDS)
        return save_valid(record)


def mark_paid(by: Account, entrant: Entrant) -> CheckIn:
    """Record the entry fee as paid, unless somebody has already recorded an amount."""
    require_scorer(by)
    with changing(entrant.event):
        paid, fee = check_in_of(entrant).paid, flyer_of(entrant.event).fee or Decimal(0)
        return check_in(by, entrant, paid=fee if paid is None else paid)


def draw_without_absent(
    by: Account, draw: Draw, entrants: Collection[Entrant], *, confirmed: bool = False
) -> Draw:
    """Withdraw those of `entrants` who have still not checked in, and draw again.

    Withdrawing keeps their numbers and payments, and can be undone when they arrive.
    """
    require_director(by, "draw rounds")
    with changing(draw.stage.event):
        draw.refresh_from_db(fields=["status"])
        if draw.status != Draw.Status.READY:
            raise Refused("This draw is no longer waiting to be published, so nobody was left out.")
        for entrant in set(absent_from(draw)).intersection(entrants):
            withdraw(by, entrant, confirmed=confirmed)
        return request_draw(by, draw.stage, first_round=draw.first_round)
