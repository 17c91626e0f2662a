"""The four seats and two sides of a table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from scoring.errors import NotationError
from scoring.words import quoted, squeezed, whole_number

SIDES = ("NS", "EW")
_COMPASS = ("North", "East", "South", "West")


class Seat(IntEnum):
    """A seat at the table. They go clockwise, so the next seat is on this one's left."""

    N = 0
    E = 1
    S = 2
    W = 3

    @classmethod
    def parse(cls, text: str) -> Seat:
        number = whole_number(text)
        seat = _SEAT_WORDS.get(squeezed(text) if number is None else number)
        if seat is None:
            raise NotationError(f"{quoted(text)} is not a seat. Use N, E, S or W, or 1 to 4.")
        return seat

    def __str__(self) -> str:
        return "NESW"[self]

    @property
    def side(self) -> int:
        """This seat's side: 0 for North and South, 1 for East and West."""
        return self % 2

    @property
    def partner(self) -> Seat:
        return self.left(2)

    def left(self, places: int = 1) -> Seat:
        return SEATS[(self + places) % 4]


SEATS = tuple(Seat)
_SEAT_WORDS: dict[str | int, Seat] = {
    word: seat for seat in SEATS for word in (seat.name.lower(), _COMPASS[seat].lower(), seat + 1)
}
_SIDE_WORDS = {
    f"{word(seat)}{joiner}{word(seat.partner)}".lower(): seat.side
    for seat in SEATS
    for word in (str, _COMPASS.__getitem__)
    for joiner in ("", "and")
}


def side_named(text: str) -> int | None:
    return _SIDE_WORDS.get(squeezed(text))


@dataclass(frozen=True, slots=True)
class Names:
    """What messages call the people at a table."""

    given: Sequence[str] = ()

    def seat(self, seat: int) -> str:
        return self._given(seat) or _COMPASS[seat]

    def side(self, side: int) -> str:
        return f"{self.seat(side)} and {self.seat(side + 2)}"

    def player(self, seat: int) -> str:
        """What messages call a player of the draw game, which numbers its seats."""
        return self._given(seat) or f"Player {seat + 1}"

    def _given(self, seat: int) -> str:
        return self.given[seat].strip() if seat < len(self.given) else ""
