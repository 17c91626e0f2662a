"""Working out a draw's rounds. Nothing here writes."""

from collections.abc import Callable
from dataclasses import dataclass

from league.errors import Refused
from league.models import Draw, Format
from league.pairing import Seating, round_robin


@dataclass(frozen=True)
class Plan:
    field: list[tuple[int, int | None]]  # (entrant, pool) in seed order
    seatings: list[Seating]


def plan_draw(draw: Draw, progress: Callable[[float], None]) -> Plan:
    stage = draw.stage
    if stage.format != Format.ROUND_ROBIN or draw.first_round != 1:
        raise Refused("Only a whole round robin can be drawn.")
    field = list(stage.event.entrants.filter(withdrawn=False).values_list("id", flat=True))
    seatings = round_robin(field, seed=draw.seed, rounds=stage.round_count, cycles=stage.cycles)
    return Plan([(entrant, None) for entrant in field], seatings)
