"""A score sheet as it was written, and the report on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from scoring.scores import Score

MAX_HANDS = 200
TEXAS_COLUMNS = ("shaker", "bids", "bidder", "bid", "trump", "result", "took", "tricks", "ns", "ew")
DRAW_COLUMNS = ("out", "left1", "left2", "left3", "left4")

Row = Mapping[str, str]


class Ending(StrEnum):
    """Why the sheet stops where it does."""

    PLAYED = "played"
    IN_PROGRESS = "in_progress"
    TIME_CALLED = "time_called"
    FORFEIT = "forfeit"
    RULING = "ruling"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True, slots=True)
class Sheet:
    """One game: a row of cell texts for each hand, a written final score, or both."""

    rows: Sequence[Row] = ()
    final: Sequence[int] | None = None
    ending: Ending = Ending.PLAYED
    names: Sequence[str] = ()
    first_shaker: int | None = None
    players: int | None = None
    hand_limit: int | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """Something wrong with a sheet. `hand` counts rows from 1.

    An error cannot have happened; a warning is irregular but does happen.
    """

    severity: Severity
    code: str
    hand: int | None
    field: str | None
    message: str

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR


def finding_for(severity: Severity, code: str, hand: int | None, field: str | None, text: str) -> Finding:
    """A finding whose message starts with its hand, if it has one."""
    return Finding(
        severity, code, hand, field, f"Hand {hand}: {text}" if hand else text[0].upper() + text[1:]
    )


@dataclass(frozen=True, slots=True)
class Suspect:
    """One change that would make the whole sheet add up.

    `field` is a column, "final", "missing" or "extra". `value` is None when several values would do.
    """

    hand: int | None
    field: str
    value: str | None
    message: str


@dataclass(frozen=True, slots=True)
class Line:
    """One row as the rules read it."""

    cells: dict[str, str]
    shaker: str | None
    bidder: int | None
    bidding_side: int | None
    bid_value: int | None
    trump: str
    made: bool | None
    scored: Score
    running: Score


@dataclass(frozen=True, slots=True)
class Report:
    score: Score
    winner: int | None
    finished: bool
    findings: tuple[Finding, ...]
    suspects: tuple[Suspect, ...]
    ambiguous: bool
    next_shaker: str | None
    lines: tuple[Line, ...]

    @property
    def ok(self) -> bool:
        return not any(finding.is_error for finding in self.findings)
