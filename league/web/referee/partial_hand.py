"""A hand as far as it has been told, by tapping or typing, and its place in an address."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, TypeVar

from django import forms

from league.queries.rounds.cards import SEAT_NAMES
from league.web.referee.taps import HIGHEST_FIRST, words
from scoring import (
    Auction,
    Bid,
    Domino,
    DrawHand,
    Hand,
    IllegalError,
    Move,
    NotationError,
    Rules,
    ScoringError,
    Seat,
    Trump,
)

T = TypeVar("T")

HAND_SIZE = 7
MAX_TEXT_LENGTH = 800
_SEAT_FIELDS = ("seat1", "seat2", "seat3", "seat4")
# A word, but "draw 5-2" and "2 marks" stay together.
_WORD = re.compile(r"(?:draws? +(?=\d))?[^\s,;]+(?: +marks?\b)?", re.IGNORECASE)


def _text(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"})
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=MAX_TEXT_LENGTH, widget=widget
    )


class PartialHandForm(forms.Form):
    players = forms.TypedChoiceField(choices=[(n, n) for n in (2, 3, 4)], coerce=int, required=False)
    seat1 = _text("", "Seven dominoes, such as 6-4 5-5 3-0.")
    seat2 = _text("")
    seat3 = _text("")
    seat4 = _text("", "Leave it empty for the seven that are left.")
    shaker = _text("Shaker", "N, E, S or W, or 1 to 4.")
    bids = _text("Bids", "All four, starting left of the shaker, such as 30 pass 32 pass.")
    trump = _text("Trump", "0 to 6, doubles, follow me, nello or sevens.")
    plays = _text("Plays", "In the order played. They may stop early.")
    claim = forms.BooleanField(label="The bidder lays down at this point", required=False)

    def __init__(self, data: Mapping[str, Any], rules: Rules, names: Sequence[str]) -> None:
        super().__init__(data)
        for name in ("shaker", "bids", "trump", "claim") if rules.is_draw_game else ("players",):
            del self.fields[name]
        for field, name in zip(_SEAT_FIELDS, names, strict=True):
            self.fields[field].label = f"Dealt to {name}"
        if rules.is_draw_game:
            self.fields["plays"].help_text = "In order, such as 6-6 6-4, draw 5-2, pass."


@dataclass(frozen=True)
class PartialHand:
    """A hand told in part. `dealt` has four seats; `players` is 0 until the draw game's are known."""

    rules: Rules
    players: int = 4
    dealt: tuple[tuple[Domino, ...], ...] = ((), (), (), ())
    shaker: Seat | None = None
    bids: tuple[Bid, ...] = ()
    trump: Trump | None = None
    plays: tuple[Domino, ...] = ()
    moves: tuple[Move, ...] = ()
    claim: bool = False

    @classmethod
    def read(cls, form: PartialHandForm, rules: Rules, names: Sequence[str]) -> "PartialHand":
        """Read a hand from an address. Raises `ScoringError` with the place and the cause."""
        for name, errors in form.errors.items():
            raise NotationError(f"{form[name].label}: {errors[0]}")

        def each(
            name: str, parse: Callable[[str], T], split: Callable[[str], list[str]] = _WORD.findall
        ) -> tuple[T, ...]:
            text = form.cleaned_data.get(name)
            try:
                return tuple(map(parse, split(text))) if text else ()
            except ScoringError as error:
                raise type(error)(f"{form[name].label}: {error}") from None

        dealt = tuple(each(name, Domino.parse) for name in _SEAT_FIELDS)
        _check_so_far(dealt, names)
        if rules.is_draw_game:
            seats = max((seat for seat, held in enumerate(dealt, 1) if held), default=0)
            players = max(form.cleaned_data["players"] or 0, seats and max(seats, 2))
            return cls(rules, players, dealt, moves=each("plays", Move.parse))
        partial = cls(
            rules,
            dealt=dealt,
            shaker=next(iter(each("shaker", Seat.parse, str.splitlines)), None),
            bids=each("bids", lambda word: Bid.parse(word, rules)),
            trump=next(iter(each("trump", Trump.parse, str.splitlines)), None),
            plays=each("plays", Domino.parse),
            claim=form.cleaned_data["claim"],
        )
        _auction(partial.bids, rules)
        return partial

    @classmethod
    def of(cls, hand: Hand | DrawHand, rules: Rules) -> "PartialHand":
        dealt = (*hand.deal, (), ())[:4]
        if isinstance(hand, DrawHand):
            return cls(rules, len(hand.deal), dealt, moves=hand.plays)
        return cls(rules, 4, dealt, hand.shaker, hand.bids, hand.trump, hand.plays, claim=hand.claim)

    @property
    def query(self) -> dict[str, str]:
        return {
            "players": str(self.players or ""),
            **dict(zip(_SEAT_FIELDS, map(words, self.dealt), strict=True)),
            "shaker": "" if self.shaker is None else str(self.shaker),
            "bids": words(self.bids),
            "trump": str(self.trump or ""),
            "plays": words(self.plays or self.moves),
            "claim": "on" if self.claim else "",
        }

    @cached_property
    def undealt(self) -> tuple[Domino, ...]:
        return tuple(domino for domino in HIGHEST_FIRST if not any(domino in held for held in self.dealt))

    @cached_property
    def deal(self) -> tuple[tuple[Domino, ...], ...]:
        """Each seat's dominoes. The fourth player gets what the other three leave, without a tap."""
        *others, last = self.dealt
        if all(len(held) == HAND_SIZE for held in others):
            last += self.undealt
        return (*others, last)[: self.players]

    @property
    def dealing_to(self) -> int | None:
        return next((seat for seat, held in enumerate(self.deal) if len(held) < HAND_SIZE), None)

    @property
    def auction(self) -> Auction:
        return _auction(self.bids, self.rules)

    @cached_property
    def hand(self) -> Hand | DrawHand | None:
        """What the referee can rule on, once all that comes before the first play has been told."""
        if not self.players or self.dealing_to is not None:
            return None
        if self.rules.is_draw_game:
            return DrawHand(self.deal, self.moves)
        auction = self.auction
        if self.shaker is None or not auction.is_complete or (auction.winner is not None and not self.trump):
            return None
        trump = None if auction.winner is None else self.trump
        return Hand(self.shaker, self.deal, self.bids, trump, self.plays, self.claim)

    def toggled(self, domino: Domino) -> "PartialHand":
        """The hand with a domino dealt to the seat whose turn it is, or taken back from whoever has it."""
        dealt = [tuple(other for other in held if other != domino) for held in self.dealt]
        if domino in self.undealt:
            dealt[self.dealing_to or 0] += (domino,)
        return replace(self, dealt=tuple(dealt))

    def undone(self) -> "PartialHand | None":
        """The hand without its latest step. What a sheet filled in further on is kept."""
        if self.dealing_to is None:
            if self.hand and self.claim:
                return replace(self, claim=False)
            if self.hand and (self.plays or self.moves):
                return replace(self, plays=self.plays[:-1], moves=self.moves[:-1])
            if isinstance(self.hand, Hand) and self.hand.trump:
                return replace(self, trump=None)
            if self.shaker is not None:
                return replace(self, bids=self.bids[:-1]) if self.bids else replace(self, shaker=None)
        tapped = [domino for held in self.dealt[:3] for domino in held]
        return replace(self, dealt=(*self.dealt[:3], ())).toggled(tapped[-1]) if tapped else None


def seat_names(rules: Rules, given: Sequence[str] = ()) -> list[str]:
    usual = [f"Player {seat}" for seat in range(1, 5)] if rules.is_draw_game else SEAT_NAMES
    return [name or fallback for name, fallback in zip((*given, "", "", "", ""), usual, strict=False)]


def read_dominoes(text: str) -> tuple[Domino, ...]:
    if len(text) > MAX_TEXT_LENGTH:
        raise NotationError("That is more dominoes than a set has.")
    return tuple(map(Domino.parse, _WORD.findall(text)))


def _auction(bids: Sequence[Bid], rules: Rules) -> Auction:
    return reduce(Auction.after, bids, Auction(rules))


def _check_so_far(dealt: Sequence[Sequence[Domino]], names: Sequence[str]) -> None:
    """Refuse faults in part of a deal that no further tap can mend. The referee checks a whole one."""
    holders: dict[Domino, str] = {}
    for held, name in zip(dealt, names, strict=True):
        if len(held) > HAND_SIZE:
            raise IllegalError(f"{name} has {len(held)} dominoes, but each player takes seven.")
        for domino in held:
            if domino in holders:
                raise IllegalError(f"The {domino} is dealt twice, to {holders[domino]} and to {name}.")
            holders[domino] = name
