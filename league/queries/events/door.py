"""The list at the door: who is expected, who has checked in, and who has paid."""

from dataclasses import dataclass
from decimal import Decimal

from league.models import Draw, Entrant, Event
from league.models.entrants import numbered
from league.models.sign_ups import CheckIn
from league.queries.visibility import entrants_by_name


@dataclass(frozen=True)
class DoorRow:
    entrant: Entrant
    check_in: CheckIn
    plain_name: str
    players: str  # Empty where the name already says who they are.

    @property
    def name(self) -> str:
        return numbered(self.plain_name, self.entrant.number)


@dataclass(frozen=True)
class Door:
    rows: list[DoorRow]

    @property
    def expected(self) -> int:
        return sum(not row.entrant.withdrawn for row in self.rows)

    @property
    def here(self) -> int:
        return sum(row.check_in.here and not row.entrant.withdrawn for row in self.rows)

    @property
    def paid(self) -> int:
        return sum(row.check_in.paid is not None for row in self.rows)

    @property
    def collected(self) -> Decimal:
        return sum((row.check_in.paid or Decimal(0) for row in self.rows), Decimal(0))


def door(event: Event, *, real_names: bool) -> Door:
    """Only a director is given `real_names`, which include those of hidden members."""
    return Door([_row(one, real_names) for one in entrants_by_name(event).select_related("check_in")])


def check_in_of(entrant: Entrant) -> CheckIn:
    """An entrant's record at the door, which is blank and unsaved until something is recorded."""
    return CheckIn.objects.filter(entrant=entrant).first() or CheckIn(entrant_id=entrant.pk)


def absent_from(draw: Draw) -> list[Entrant]:
    """Those in an opening draw who have not checked in. If nobody has, check-in is not in use."""
    expected = entrants_by_name(draw.stage.event).filter(withdrawn=False)
    if draw.first_round > 1 or draw.stage.number > 1 or not expected.filter(check_in__here=True).exists():
        return []
    return list(expected.exclude(check_in__here=True))


def _row(entrant: Entrant, real_names: bool) -> DoorRow:
    people = filter(None, (entrant.player, entrant.first_player, entrant.second_player))
    players = " & ".join(str(one) if real_names else one.public_name for one in people)
    check_in = getattr(entrant, "check_in", None) or CheckIn(entrant_id=entrant.pk)
    return DoorRow(entrant, check_in, entrant.name, "" if players == entrant.name else players)
