"""A game as a file tells it."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass

from league.models import Outcome


@dataclass(frozen=True, slots=True)
class Setup:
    """What a row says of its event and stage. It is used only where the import creates them."""

    rules: str = ""
    order: str = ""
    cap: int | None = None
    season: str = ""
    hand_limit: int | None = None
    bracket: str = ""
    from_stage: str = ""
    from_place: int | None = None


@dataclass(frozen=True, slots=True)
class FiledGame:
    lines: tuple[int, ...]  # One for each hand, and then any others.
    fault: str = ""  # Why its cells could not be read.

    event: str = ""
    date: datetime.date | None = None
    stage: str = ""
    pool: int | None = None
    round: int | None = None
    played_on: datetime.date | None = None
    table: int | None = None
    turn: int | None = None
    best_of: int | None = None
    number: int | None = None
    sheet: str = ""
    setup: Setup = Setup()

    teams: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()  # Four names clockwise from North, any of them empty.
    seeds: tuple[int | None, ...] = ()  # By side, in a bracket.
    passed_over: str = ""  # Why the row is no game.
    withdrawn: tuple[int, ...] = ()  # By seat.
    voided: tuple[int, ...] = ()

    hands: tuple[Mapping[str, str], ...] = ()
    final: tuple[int, ...] | None = None
    ending: Outcome | None = None
    winner: str = ""
    overruled: str = ""  # The reason.

    @property
    def has_result(self) -> bool:
        return bool(self.hands or self.final or self.ending not in (None, Outcome.NOT_PLAYED))

    @property
    def title(self) -> str:
        north, east, south, west = self.seats or ("",) * 4
        seated = [" & ".join(filter(None, side)) for side in ((north, south), (east, west))]
        return " v ".join(filter(None, self.teams if any(self.teams) else seated))[:300]
