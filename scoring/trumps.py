"""What the bidder names: a trump suit or a contract, and how dominoes rank under it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from scoring.dominoes import Domino
from scoring.errors import IllegalError, NotationError
from scoring.words import quoted, squeezed, whole_number

# The numbers are suits 0 to 6, and doubles can be an eighth.
DOUBLES_SUIT = 7
SUIT_NAMES = ("blanks", "ones", "twos", "threes", "fours", "fives", "sixes", "doubles")
_NAMES = (*"0123456", "doubles", "follow-me", "nello", "sevens")
_SUITS = {name: suit for suit, name in enumerate(_NAMES[:8])}
_SPELLINGS = {
    "0": "blanks blank zeros zeroes zero 0s",
    "1": "ones one aces ace 1s",
    "2": "twos two deuces deuce 2s",
    "3": "threes three treys trey 3s",
    "4": "fours four 4s",
    "5": "fives five 5s",
    "6": "sixes six 6s",
    "doubles": "doubles double dbl dbls d",
    "follow-me": "followme notrump notrumps nt fm",
    "nello": "nello nelo nillo low",
    "sevens": "sevens 7s",
}
_WORDS = {word: name for name, words in _SPELLINGS.items() for word in words.split()}
_CALL = r"(?:doubles?)?(?:are)?(?:a|their)?(?:own)?(high|low|suit)(?:oftheirown)?"
_WITH_CALL = re.compile(f"(.+?){_CALL}")


class Doubles(StrEnum):
    """How doubles play in follow me and nello."""

    HIGH = "high"
    LOW = "low"
    SUIT = "suit"

    @classmethod
    def parse(cls, text: str) -> Doubles:
        match = re.fullmatch(_CALL, squeezed(text))
        if not match:
            raise NotationError(f"{quoted(text)} is not a way to play doubles. Use high, low or suit.")
        return cls(match[1])

    @property
    def spoken(self) -> str:
        return "a suit of their own" if self is Doubles.SUIT else self.value


@dataclass(frozen=True, slots=True)
class Trump:
    """The trump suit or contract that the bidder names.

    `name` is "0" to "6", "doubles", "follow-me", "nello" or "sevens"; `doubles` is set when called.
    """

    name: str
    doubles: Doubles | None = None

    def __post_init__(self) -> None:
        if self.name not in _NAMES:
            raise NotationError(
                f"{quoted(self.name)} is not a trump. Use 0 to 6, doubles, follow me, nello or sevens."
            )
        if self.doubles and not self.has_doubles_option:
            raise IllegalError(f"Doubles can be called {self.doubles.spoken} only in follow me or nello.")

    @classmethod
    def parse(cls, text: str) -> Trump:
        """Read a trump such as "4", "treys", "no trump" or "nello/high"."""
        number = whole_number(text)
        if number is not None:
            return cls(str(number))
        word = squeezed(text)
        if word in _WORDS:
            return cls(_WORDS[word])
        called = _WITH_CALL.fullmatch(word)
        if called and called[1] in _WORDS:
            return cls(_WORDS[called[1]], Doubles(called[2]))
        return cls(text.strip())

    def __str__(self) -> str:
        return f"{self.name}/{self.doubles}" if self.doubles else self.name

    @property
    def spoken(self) -> str:
        name = self.name.replace("-", " ") if self.suit is None else SUIT_NAMES[self.suit]
        return f"{name} with doubles {self.doubles.spoken}" if self.doubles else name

    @property
    def suit(self) -> int | None:
        """The trump suit, or None when there is none."""
        return _SUITS.get(self.name)

    @property
    def is_nello(self) -> bool:
        return self.name == "nello"

    @property
    def is_sevens(self) -> bool:
        return self.name == "sevens"

    @property
    def has_doubles_option(self) -> bool:
        return self.name in ("follow-me", "nello")

    def suits_of(self, domino: Domino) -> tuple[int, ...]:
        """The suits that a domino belongs to; the first is the one it calls for when led."""
        if self.suit is not None and self.suit in (domino.high, domino.low):
            return (self.suit,)
        own_suit = self.doubles is Doubles.SUIT or (self.is_nello and not self.doubles)
        if domino.is_double and (own_suit or self.suit == DOUBLES_SUIT):
            return (DOUBLES_SUIT,)
        return (domino.high, domino.low)

    def strength(self, domino: Domino, led: Domino) -> int:
        """A domino's rank in a trick. The first played with the greatest strength takes it."""
        if self.is_sevens:
            return 7 - abs(domino.pips - 7)
        suits = self.suits_of(domino)
        if suits[0] == self.suit:
            return 20 + self._rank(domino, suits[0])
        called_for = self.suits_of(led)[0]
        return 10 + self._rank(domino, called_for) if called_for in suits else 0

    def _rank(self, domino: Domino, suit: int) -> int:
        if suit == DOUBLES_SUIT:
            return domino.high
        if domino.is_double:
            return -1 if self.doubles is Doubles.LOW else 7
        return domino.pips - suit

    def legal_plays(self, held: Iterable[Domino], trick: Sequence[Domino] = ()) -> tuple[Domino, ...]:
        """Which of the dominoes held may be played on a trick, or led when the trick is empty."""
        held = tuple(held)
        if self.is_sevens:
            nearest = min((abs(domino.pips - 7) for domino in held), default=0)
            return tuple(domino for domino in held if abs(domino.pips - 7) == nearest)
        if not trick:
            return held
        called_for = self.suits_of(trick[0])[0]
        return tuple(domino for domino in held if called_for in self.suits_of(domino)) or held


PLAIN_TRUMPS = tuple(Trump(name) for name in _SUITS)
FOLLOW_ME = Trump("follow-me")
NELLO = Trump("nello")
SEVENS = Trump("sevens")
