"""Ruling on a lay-down: is there any legal way, by all four players, for the bid to be set?

Trying lines one by one is hopeless from the first trick. But once it is settled which suit is led and
what takes the trick, the players' choices no longer depend on each other. So the search branches only
on that outline of each trick, and keeps for each player the set of all hands they could have left.

Such a set is one integer. A hand is a 7-bit number, a bit for each domino held, and bit
`128 * fives + hand` is set when the player can hold it having given the defenders `5 * fives` in count.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from scoring.dominoes import Domino
from scoring.hands import Position
from scoring.seats import SEATS, Seat
from scoring.tricks import order_of_play

LAYDOWN_STEPS = 40_000
_HANDS = 128
_EVERY_COUNT = sum(1 << _HANDS * fives for fives in range(8))


@dataclass(frozen=True, slots=True)
class LayDown:
    """The ruling on a lay-down.

    `holds` is None when the search ran out of steps. `counter` plays on until the bid is set.
    """

    holds: bool | None
    counter: tuple[Domino, ...]
    steps: int


class _Option(NamedTuple):
    """A domino that a seat might play. Sorted, each one beats all those before it."""

    strength: int
    earliness: int
    seat: Seat
    bit: int
    domino: Domino
    legal_from: int


class _Outline(NamedTuple):
    """All that can be true after some tricks. The last was played from `options`, and won by a `taker`."""

    leader: Seat
    holdings: tuple[int, ...]
    tricks_lost: int
    options: Sequence[_Option] = ()
    takers: Sequence[_Option] = ()

    @property
    def given_up(self) -> int:
        return self.tricks_lost + 5 * sum((holding.bit_length() - 1) // _HANDS for holding in self.holdings)


class _OutOfSteps(Exception):
    pass


def rule_on_laydown(position: Position, limit: int = LAYDOWN_STEPS) -> LayDown:
    """Search for a way to set the bid, within `limit` steps. A step tries one suit led from one outline."""
    if position.made is not None:
        return LayDown(position.made, (), 0)
    search = _Search(position, limit)
    try:
        path = search.path_to_a_set(search.start, len(position.tricks))
    except _OutOfSteps:
        return LayDown(None, (), limit)
    if path is None:
        return LayDown(True, (), search.steps)
    return LayDown(False, search.line_along(path)[len(position.on_table) :], search.steps)


class _Search:
    def __init__(self, position: Position, limit: int) -> None:
        self.position = position
        self.contract = position.contract
        self.limit = limit
        self.steps = 0
        # The search starts with the trick, and holds those who have played to what they played.
        self.played = dict(position.on_table)
        self.held = [
            (*position.held[seat], self.played[seat]) if seat in self.played else position.held[seat]
            for seat in SEATS
        ]
        self.start = _Outline(position.leader, tuple(1 << (1 << len(held)) - 1 for held in self.held), 0)
        # In nello the only thing that can be given up is a trick that the bidder takes.
        given_up = 0 if self.contract.trump.is_nello else position.points[1 - self.contract.bidder.side]
        self.can_spare = self.contract.can_spare - given_up
        self.safe: set[tuple[Seat, tuple[int, ...], int]] = set()
        self.options = cache(self._options)
        self.legal_from = cache(self._legal_from)

    def path_to_a_set(self, outline: _Outline, tricks: int) -> list[_Outline] | None:
        if tricks == 7 or outline[:3] in self.safe:
            return None
        next_tricks = [(after.given_up, after) for after in self._next(outline)]
        for given_up, after in sorted(next_tricks, key=itemgetter(0), reverse=True):
            if given_up > self.can_spare:
                return [outline, after]
            if path := self.path_to_a_set(after, tricks + 1):
                return [outline, *path]
        self.safe.add(outline[:3])
        return None

    def _next(self, outline: _Outline) -> Iterator[_Outline]:
        for options in self.options(outline.leader, outline is self.start):
            if any(o.legal_from & outline.holdings[o.seat] for o in options if o.seat == outline.leader):
                self.steps += 1
                if self.steps > self.limit:
                    raise _OutOfSteps
                yield from self._ways_to_take(outline, options)

    def _ways_to_take(self, outline: _Outline, options: Sequence[_Option]) -> Iterator[_Outline]:
        """The outlines after one more trick. An option can take it if the others can all play below it."""
        kept = [
            holding if seat == self.contract.sitting_out else 0
            for seat, holding in enumerate(outline.holdings)
        ]
        given = kept.copy()
        # Winning dominoes that leave the other players the same choices are followed up together.
        takers: dict[tuple[Seat, tuple[int, ...]], tuple[int, list[_Option]]] = {}
        for option in options:
            seat = option.seat
            left = (outline.holdings[seat] & option.legal_from) >> option.bit
            if not left:
                continue
            left_giving = left
            for _ in range(self._fives(option.domino)):
                left_giving |= left_giving << _HANDS
            kept[seat] |= left
            given[seat] |= left_giving
            if all(kept):
                below, own = (given, left_giving) if self._loses(seat) else (kept, left)
                key = (seat, (*below[:seat], *below[seat + 1 :]))
                together, winners = takers.get(key, (0, []))
                takers[key] = (together | own, [*winners, option])
        for (seat, others), (own, winners) in takers.items():
            lost = outline.tricks_lost + self._loses(seat)
            yield _Outline(seat, (*others[:seat], own, *others[seat:]), lost, options, winners)

    def _loses(self, winner: Seat) -> bool:
        if self.contract.trump.is_nello:
            return winner == self.contract.bidder
        return winner % 2 != self.contract.bidder % 2

    def _fives(self, domino: Domino) -> int:
        return domino.count // 5 if self.can_spare else 0

    def _options(self, leader: Seat, under_way: bool) -> list[list[_Option]]:
        """For each suit that the leader might call for, what everyone might play to it."""
        trump = self.contract.trump
        leads: dict[int, list[Domino]] = {}
        for domino in self.held[leader]:
            leads.setdefault(0 if trump.is_sevens else trump.suits_of(domino)[0], []).append(domino)
        return [
            sorted(
                _Option(trump.strength(domino, suit[0]), -turn, seat, 1 << place, domino, legal[place])
                for turn, seat in enumerate(order_of_play(leader, self.contract.sitting_out))
                for legal in [self.legal_from(seat, suit[0] if turn else None)]
                for place, domino in enumerate(self.held[seat])
                if (turn or domino in suit) and not (under_way and self.played.get(seat, domino) != domino)
            )
            for suit in leads.values()
        ]

    def _legal_from(self, seat: Seat, led: Domino | None) -> list[int]:
        """For each of a seat's dominoes, the set of hands from which it may be played."""
        held = self.held[seat]
        hands = dict.fromkeys(held, 0)
        for hand in range(1 << len(held)):
            dominoes = (domino for place, domino in enumerate(held) if hand >> place & 1)
            for domino in self.contract.trump.legal_plays(dominoes, [led] if led else []):
                hands[domino] |= 1 << hand
        return [legal * _EVERY_COUNT for legal in hands.values()]

    def line_along(self, path: Sequence[_Outline]) -> tuple[Domino, ...]:
        """One line of play that fits the outlines, found for each player from the last trick back."""
        spots = [holding.bit_length() - 1 for holding in path[-1].holdings]
        line: list[Domino] = []
        for before, after in zip(path[-2::-1], path[:0:-1], strict=True):
            for seat in reversed(order_of_play(before.leader, self.contract.sitting_out)):
                domino, spots[seat] = next(self._origins(before, after, seat, spots[seat]))
                line.append(domino)
        return tuple(reversed(line))

    def _origins(
        self, before: _Outline, after: _Outline, seat: Seat, spot: int
    ) -> Iterator[tuple[Domino, int]]:
        below = [option for option in after.options if option < after.takers[0]]
        for option in after.takers if seat == after.leader else below:
            if option.seat == seat and not spot & option.bit:
                fives = self._fives(option.domino) if self._loses(after.leader) else 0
                origin = max(spot // _HANDS - fives, 0) * _HANDS + spot % _HANDS + option.bit
                if (before.holdings[seat] & option.legal_from) >> origin & 1:
                    yield option.domino, origin
