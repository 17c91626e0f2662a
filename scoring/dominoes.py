"""The double-six set."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from scoring.errors import IllegalError, NotationError
from scoring.words import plain, quoted

_WRITTEN = re.compile(r"\[?([0-9]) ?[-:/|]? ?([0-9])\]?")


@dataclass(frozen=True, slots=True, order=True)
class Domino:
    """One domino, whose ends may be given either way round."""

    high: int
    low: int

    def __post_init__(self) -> None:
        low, high = sorted((self.high, self.low))
        if low < 0 or high > 6:
            raise IllegalError(f"There is no {self} in a double-six set.")
        object.__setattr__(self, "high", high)
        object.__setattr__(self, "low", low)

    @classmethod
    def parse(cls, text: str) -> Domino:
        """Read a domino written as "6-4", "4:6", "6|4" or "64"."""
        match = _WRITTEN.fullmatch(plain(text))
        if not match:
            raise NotationError(f"{quoted(text)} is not a domino. Write its two ends, such as 6-4.")
        return cls(int(match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    def __repr__(self) -> str:
        return f"Domino({self.high}, {self.low})"

    @property
    def pips(self) -> int:
        return self.high + self.low

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def count(self) -> int:
        """The points that this domino adds to a trick in Texas 42."""
        return self.pips if self.pips in (5, 10) else 0


DOMINOES = tuple(Domino(high, low) for high in range(7) for low in range(high + 1))
SET_PIPS = sum(domino.pips for domino in DOMINOES)


def repeated(dominoes: Iterable[Domino]) -> Domino | None:
    """The first domino that turns up a second time."""
    seen: set[Domino] = set()
    for domino in dominoes:
        if domino in seen:
            return domino
        seen.add(domino)
    return None
