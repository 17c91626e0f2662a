"""The shape of a knockout: its matches, and where each one's entrants come from."""

from dataclasses import dataclass
from enum import StrEnum


class Section(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"
    CONSOLATION = "consolation"
    THIRD_PLACE = "third-place"
    FINAL = "final"


@dataclass(frozen=True, slots=True)
class Seed:
    number: int


@dataclass(frozen=True, slots=True)
class WinnerOf:
    key: str


@dataclass(frozen=True, slots=True)
class LoserOf:
    key: str
    if_first_match: bool = False
    """The loser comes only if that was their first match; otherwise the opponent walks over."""


Source = Seed | WinnerOf | LoserOf


@dataclass(frozen=True, slots=True)
class Node:
    """One match of a bracket.

    `round` is its time slot. `column` (from 1) and `row` (from 0, in match heights) place it in a drawing
    of its section. Finals belong to the drawing of the winners' section.
    """

    key: str
    section: Section
    round: int
    title: str
    column: int
    row: float
    sources: tuple[Source, Source]
    if_needed: bool = False


@dataclass(frozen=True, slots=True)
class Bracket:
    size: int
    nodes: tuple[Node, ...]
    """In playing order, so every node comes after those that feed it."""

    @property
    def rounds(self) -> int:
        return self.nodes[-1].round


def seed_lines(size: int) -> list[int]:
    """Seeds from the top of the sheet down, padded to a power of two. Numbers above `size` are byes."""
    lines = [1]
    while len(lines) < size:
        total = 2 * len(lines) + 1
        lines = [seed for high in lines for seed in (high, total - high)]
    return lines
