"""Whose turn it is to sit out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from league.pairing.seating import Seating


class RestQueue:
    """The order of sitting out, in which everyone rests once before anyone does twice.

    Whoever misses a round joins the back, so a late arrival plays at once and owes no rests.
    """

    def __init__(self, entrants: Sequence[int], history: Iterable[Seating]) -> None:
        self._entrants = list(entrants)
        self._turns: Counter[int] = Counter()
        self._rests: Counter[int] = Counter()
        self._games: Counter[int] = Counter()
        self._rested_last: set[int] = set()
        for seating in history:
            self._note({entrant for table in seating.tables for entrant in table}, set(seating.out))

    def due(self) -> list[int]:
        front = min(map(self._turn, self._entrants))
        return [entrant for entrant in self._entrants if self._turn(entrant) == front]

    def games(self, entrant: int) -> int:
        return self._games[entrant]

    def take(self, count: int, random: Random) -> tuple[int, ...]:
        queue = random.sample(self._entrants, len(self._entrants))
        queue.sort(
            key=lambda one: (self._turn(one), self._rests[one], -self._games[one], one in self._rested_last)
        )
        self._note(set(queue[count:]), set(queue[:count]))
        return tuple(sorted(queue[:count]))

    def _turn(self, entrant: int) -> tuple[int, bool]:
        return self._turns[entrant], self._games[entrant] == 0

    def _note(self, playing: set[int], resting: set[int]) -> None:
        self._games.update(playing)
        self._rests.update(resting)
        self._turns.update(resting)
        self._rested_last = resting
        absent = set(self._entrants) - playing - resting
        back = max((self._turns[entrant] for entrant in playing | resting), default=0)
        for entrant in absent:
            self._turns[entrant] = max(self._turns[entrant], back)
