"""Keeping a substitute from being wanted at two tables at once."""

import re
from collections import defaultdict
from collections.abc import Hashable
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from league.errors import Refused
from league.models import Event, Match, Outcome, Seat
from league.models.matches import IS_BYE
from league.queries.prepared import prepared
from league.queries.rounds.arrangements import borrowed_seats
from league.queries.rounds.underway import begun
from league.queries.visibility import published_matches

if TYPE_CHECKING:
    from league.services.writing import Write

# The statements that can put somebody in two places: they seat people, bring them back or move a match.
RESEATING = re.compile(
    r'INSERT INTO "league_seat"|UPDATE "league_(seat|round)"|UPDATE "league_(match|event)" SET .*"date" ='
    r'|UPDATE "league_entrant" SET "withdrawn"'
)


def sitting(match: Match) -> Hashable:
    """Return what matches have in common if they are played at once, as in stages that run side by side."""
    return match.round.stage.time_slot, match.round.number, match.day


def free_stand_ins(write: "Write", event: Event) -> None:
    """Give a seat back to its own player where the substitute in it now has another table, after asking.

    `writing` calls it at the end of a write to an event that did any `RESEATING`. Where a seat must be given
    back, it refuses anybody but a director, and a match that has begun.
    """
    if not (players := _stand_ins(event.pk)):
        return
    seats = Seat.objects.filter(side__match__in=_due(event.pk), player__in=set(players))
    at_once: defaultdict[Hashable, list[Seat]] = defaultdict(list)
    for seat in seats.select_related("side__match__round__stage__event", "entrant", "player"):
        at_once[seat.player_id, sitting(seat.side.match)].append(seat)
    for wanted in at_once.values():
        if len(wanted) > 1 and (borrowed := [seat for seat in wanted if seat.player_id != _regular(seat)]):
            _give_back(write, borrowed[-1])
            # The player who has that seat again may have been standing in elsewhere.
            free_stand_ins(write, event)
            return


def _due(event: int) -> QuerySet[Match]:
    return published_matches(event).filter(outcome=Outcome.NOT_PLAYED).exclude(IS_BYE)


@prepared
def _stand_ins(event: int) -> QuerySet[Seat, int | None]:
    return borrowed_seats(_due(event)).order_by().values_list("player", flat=True)


def _regular(seat: Seat) -> int | None:
    return seat.entrant.lineup[seat.position // 2 if seat.entrant.team_id else 0]


def _give_back(write: "Write", seat: Seat) -> None:
    match = seat.side.match
    # A captain who accepts a new date may read this, so the name is the public one.
    booked = f"{match.round}: {seat.player and seat.player.public_name} plays for {seat.entrant}"
    if begun(Match.objects.filter(pk=match.pk)).exists():
        raise Refused(f"{booked}, and cannot be at another table too. Enter that match’s result first.")
    if not write.by.is_director:
        raise Refused(f"{booked}, and cannot be at another table too. Ask the director.")
    write.ask("A substitute is needed at another table.", f"{booked}, but is now playing at another table.")
    Seat.objects.filter(pk=seat.pk).update(player=_regular(seat))
