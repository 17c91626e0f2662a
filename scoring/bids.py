"""A single bid, and how it is written."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Protocol

from scoring.errors import IllegalError, NotationError
from scoring.words import plain, quoted, squeezed, whole_number

MARK = 42
LADDER = (*range(30, 43), 84, 126, 168, 210)
_DOUBLES_NEEDED = {"plunge": 4, "splash": 3}
_PASSES = frozenset({"pass", "p", "passed", "allpass", "allpassed", "passedout", "reshake"})
_SPELLED = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_IN_MARKS = re.compile(r"([0-9]{1,2}|one|two|three|four|five)[ -]?(?:marks?|mks?|m)\.?")


class ContractMarks(Protocol):
    """What a plunge and a splash are worth: all that a bid needs to know of `Rules`."""

    @property
    def plunge_marks(self) -> int: ...

    @property
    def splash_marks(self) -> int: ...


@dataclass(frozen=True, slots=True)
class Bid:
    """A bid in points, or 0 for a pass. `name` is "plunge" or "splash" for those contracts."""

    value: int
    name: str = ""

    @classmethod
    def parse(cls, text: str, rules: ContractMarks | None = None) -> Bid:
        """Read a bid such as "31", "2 marks" or "pass". `rules` say what a plunge or splash is worth."""
        value = whole_number(text)
        if value is None:
            word = squeezed(text)
            if word in _PASSES:
                return PASS
            if word == "plunge":
                return cls(MARK * (rules.plunge_marks if rules else 4), word)
            if word == "splash":
                return cls(MARK * (rules.splash_marks if rules else 2), word)
            marks = _IN_MARKS.fullmatch(plain(text))
            if not marks:
                raise NotationError(f"{quoted(text)} is not a bid. Use 30 to 42, marks such as 84, or pass.")
            value = MARK * (_SPELLED.get(marks[1]) or int(marks[1]))
        if value not in LADDER:
            raise IllegalError(f"There is no bid of {value}. Bids are 30 to 42, then 84, 126, 168 and 210.")
        return cls(value)

    def __str__(self) -> str:
        return self.name or (str(self.value) if self.value else "pass")

    @property
    def is_pass(self) -> bool:
        return not self.value

    @property
    def marks(self) -> int:
        return -(-self.value // MARK)

    @property
    def points_needed(self) -> int:
        return min(self.value, MARK)

    @property
    def doubles_needed(self) -> int:
        return _DOUBLES_NEEDED.get(self.name, 0)


PASS = Bid(0)


def split_bids(text: str) -> list[str]:
    """The bids in one cell, keeping "2 marks" together."""
    return re.findall(r"[^\s,;/]+(?: (?:marks?|mks?|m)\b)?", plain(text))
