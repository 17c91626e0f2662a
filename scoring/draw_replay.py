"""Replaying a hand of draw dominoes to 42."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from scoring.dominoes import DOMINOES, Domino, repeated
from scoring.errors import IllegalError
from scoring.records import Deal, check_deal, read_deal, read_plays, record_of, required, texts_of
from scoring.rules import PRESETS, Rules
from scoring.scores import Score, draw_score, leader
from scoring.seats import Names
from scoring.words import counted, listed, plain

_DRAW = re.compile(r"draws?[ :/]*(.*)")


class Action(StrEnum):
    PLAY = "play"
    DRAW = "draw"
    PASS = "pass"


@dataclass(frozen=True, slots=True)
class Move:
    """A play, draw or pass. `joins` is the end that meets the line; it matters only when both would."""

    action: Action
    domino: Domino | None = None
    joins: int | None = None

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read a move: "4-6" (the joining end first), "draw", "draw 5-2" or "pass"."""
        words = plain(text)
        if words == "pass":
            return cls(Action.PASS)
        if drawn := _DRAW.fullmatch(words):
            return cls(Action.DRAW, Domino.parse(drawn[1]) if drawn[1] else None)
        return cls(Action.PLAY, Domino.parse(text), int(re.findall("[0-6]", words)[0]))

    def __str__(self) -> str:
        if self.domino is None:
            return str(self.action)
        if self.action is Action.DRAW:
            return f"draw {self.domino}"
        return str(self.domino) if self.joins is None else f"{self.joins}-{self.domino.pips - self.joins}"


@dataclass(frozen=True, slots=True)
class DrawHand:
    """The record of one hand of the draw game.

    `boneyard` is the order of drawing, needed only for draws that do not name their domino.
    """

    deal: Deal
    plays: tuple[Move, ...] = ()
    boneyard: tuple[Domino, ...] = ()

    @classmethod
    def from_json(cls, data: object) -> DrawHand:
        record = record_of(data)
        return cls(
            deal=read_deal(required(record, "deal")),
            plays=read_plays(record.get("plays", ()), Move.parse),
            boneyard=tuple(map(Domino.parse, texts_of(record.get("boneyard", ()), "boneyard dominoes"))),
        )

    def as_json(self) -> dict[str, object]:
        return {
            "deal": {str(seat): list(map(str, held)) for seat, held in enumerate(self.deal, 1)},
            "plays": list(map(str, self.plays)),
            "boneyard": list(map(str, self.boneyard)),
        }


@dataclass(frozen=True, slots=True)
class DrawVerdict:
    """What the referee found in a hand of the draw game.

    Seats count from 0 here, and from 1 in JSON as on the sheet. `line` has the dominoes as they lie.
    """

    ok: bool
    message: str
    play: int | None = None
    hand: DrawHand | None = None
    moves: tuple[tuple[int, Move], ...] = ()
    line: tuple[tuple[int, int], ...] = ()
    left: tuple[int, ...] = ()
    turn: int | None = None
    legal_plays: tuple[Move, ...] = ()
    out: int | None = None
    blocked: bool = False
    score: Score | None = None

    def as_json(self) -> dict[str, object]:
        return {
            "ok": self.ok,
            "play": self.play,
            "message": self.message,
            "out": None if self.out is None else self.out + 1,
            "blocked": self.blocked,
            "left": list(self.left),
            "score": None if self.score is None else list(self.score),
            "turn": None if self.turn is None else self.turn + 1,
            "legal_plays": list(map(str, self.legal_plays)),
            "line": [f"{first}-{second}" for first, second in self.line],
            "moves": [{"seat": seat + 1, "move": str(move)} for seat, move in self.moves],
        }


@dataclass(frozen=True, slots=True)
class _Table:
    rules: Rules
    held: Deal
    boneyard: frozenset[Domino]
    turn: int
    line: tuple[tuple[int, int], ...] = ()
    has_drawn: bool = False
    moves: tuple[tuple[int, Move], ...] = ()

    @property
    def ends(self) -> list[int]:
        return sorted({self.line[0][0], self.line[-1][1]}, reverse=True) if self.line else []

    @property
    def out(self) -> int | None:
        return next((seat for seat, held in enumerate(self.held) if not held), None)

    @property
    def is_blocked(self) -> bool:
        stuck = not any(self._fitting(seat) for seat in range(len(self.held)))
        return self.out is None and not self.boneyard and stuck

    def _fitting(self, seat: int) -> tuple[Move, ...]:
        if not self.line:
            opener = _opener(self.held)
            return (Move(Action.PLAY, opener, opener.high),) if opener in self.held[seat] else ()
        return tuple(
            Move(Action.PLAY, domino, end)
            for domino in self.held[seat]
            for end in self.ends
            if end in (domino.high, domino.low)
        )

    @property
    def legal_plays(self) -> tuple[Move, ...]:
        if self.out is not None or self.is_blocked:
            return ()
        may_draw = self.boneyard and (self.rules.draw_until_able or not self.has_drawn)
        return self._fitting(self.turn) or (Move(Action.DRAW if may_draw else Action.PASS),)

    def after(self, move: Move) -> _Table:
        """The table after a move, which must be legal and name its domino unless it is a pass."""
        table = replace(self, moves=(*self.moves, (self.turn, move)))
        held = list(self.held)
        if move.domino and move.action is Action.DRAW:
            held[self.turn] += (move.domino,)
            return replace(table, held=tuple(held), boneyard=self.boneyard - {move.domino}, has_drawn=True)
        if move.domino and move.joins is not None:
            held[self.turn] = tuple(domino for domino in held[self.turn] if domino != move.domino)
            near, far = move.joins, move.domino.pips - move.joins
            on_right = not self.line or self.line[-1][1] == near
            table = replace(table, line=(*self.line, (near, far)) if on_right else ((far, near), *self.line))
        return replace(table, held=tuple(held), turn=(self.turn + 1) % len(held), has_drawn=False)


def _opener(deal: Deal) -> Domino:
    return max((domino for held in deal for domino in held), key=lambda d: (d.is_double, d.pips, d.high))


def replay_draw(hand: DrawHand, rules: Rules = PRESETS["draw"], names: Sequence[str] = ()) -> DrawVerdict:
    """Check a draw hand's deal and each move, and score it if it is over. Never raises."""
    people = Names(names)
    try:
        table = _dealt(hand, rules, people)
    except IllegalError as error:
        return DrawVerdict(False, str(error), hand=hand)
    for number, move in enumerate(hand.plays, 1):
        if table.is_blocked and move.action is Action.PASS:
            continue  # A table finds out that it is blocked by passing.
        try:
            table = table.after(_allowed(move, table, hand, people))
        except IllegalError as error:
            message = f"Play {number}: {error}"
            return replace(_verdict(hand, table, people), ok=False, play=number, message=message, score=None)
    return _verdict(hand, table, people)


def _dealt(hand: DrawHand, rules: Rules, people: Names) -> _Table:
    if not rules.is_draw_game:
        raise IllegalError("This is a hand of the draw game, but the rules are those of Texas 42.")
    check_deal(hand.deal, min(max(len(hand.deal), 2), 4), people.player)
    dealt = [domino for held in hand.deal for domino in held]
    if twin := repeated((*dealt, *hand.boneyard)):
        raise IllegalError(
            f"The {twin} is in the boneyard and {'was dealt' if twin in dealt else 'is there'} too."
        )
    opener = _opener(hand.deal)
    first = next(seat for seat, held in enumerate(hand.deal) if opener in held)
    return _Table(rules, hand.deal, frozenset(DOMINOES).difference(dealt), first)


def _allowed(move: Move, table: _Table, hand: DrawHand, people: Names) -> Move:
    """The move in full, with the domino drawn or the end joined; an error if it is not legal."""
    legal = table.legal_plays
    if not legal:
        raise IllegalError("the hand is already over.")
    if move.action is Action.PLAY:
        if fitting := [other for other in legal if other.domino == move.domino and other.domino]:
            return move if move in fitting else fitting[0]
    elif move.action is legal[0].action:
        return _drawn(move, table, hand) if move.action is Action.DRAW else legal[0]
    name = people.player(table.turn)
    must = f"play {listed(legal)}" if legal[0].domino else legal[0].action
    if move.action is not Action.PLAY:
        fault = f"{name} may not {move.action}"
    elif not table.line:
        fault = f"the {move.domino} cannot open this hand"
    elif move.domino not in table.held[table.turn]:
        fault = f"it is {name}'s turn, and {name} does not hold the {move.domino}"
    else:
        fault = f"the {move.domino} does not match an open end ({listed(table.ends)})"
    raise IllegalError(f"{fault}. {name} had to {must}.")


def _drawn(move: Move, table: _Table, hand: DrawHand) -> Move:
    domino = move.domino or next((domino for domino in hand.boneyard if domino in table.boneyard), None)
    if domino is None:
        raise IllegalError('the domino drawn is not known. Name it, as in "draw 5-2", or list the boneyard.')
    if domino not in table.boneyard:
        raise IllegalError(f"the {domino} is not in the boneyard.")
    return Move(Action.DRAW, domino)


def _verdict(hand: DrawHand, table: _Table, people: Names) -> DrawVerdict:
    left = tuple(sum(domino.pips for domino in held) for held in table.held)
    verdict = DrawVerdict(True, "", hand=hand, moves=table.moves, line=table.line, left=left)
    if legal := table.legal_plays:
        message = f"The hand is undecided, with {people.player(table.turn)} to play."
        return replace(verdict, message=message, turn=table.turn, legal_plays=legal)
    score = draw_score(dict(enumerate(left)), table.out, len(left), table.rules)
    points = counted(sum(score), "point")
    if table.out is not None:
        message = f"{people.player(table.out)} went out and scores {points}."
    elif (scorer := leader(score)) is None:
        message = "The hand is blocked and the fewest pips are shared, so nobody scores."
    else:
        message = f"The hand is blocked. {people.player(scorer)} has the fewest pips and scores {points}."
    return replace(verdict, message=message, out=table.out, blocked=table.is_blocked, score=score)
