"""The rules of a game as one frozen value: a preset plus changes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from enum import StrEnum
from types import MappingProxyType
from typing import Any

from scoring.bids import LADDER, MARK, Bid
from scoring.errors import RulesError
from scoring.trumps import FOLLOW_ME, NELLO, PLAIN_TRUMPS, SEVENS, Doubles, Trump
from scoring.words import listed, quoted


class Scoring(StrEnum):
    MARKS = "marks"
    POINTS = "points"
    DRAW = "draw"


class DoublesRule(StrEnum):
    """How doubles play when there is no trump: one fixed way, or as the bidder calls them."""

    HIGH = "high"
    LOW = "low"
    SUIT = "suit"
    CALLED = "called"


class PlungeLeader(StrEnum):
    PARTNER = "partner"
    BIDDER = "bidder"


class BothReach(StrEnum):
    """Who wins a points game when one hand takes both sides to the target."""

    BIDDERS = "bidders"
    HIGHER = "higher"


_USUAL_TARGET = {Scoring.MARKS: 7, Scoring.POINTS: 250, Scoring.DRAW: 42}
_HIGHEST_TARGET = {Scoring.MARKS: 50, Scoring.POINTS: 1000, Scoring.DRAW: 1000}
_USUAL_PRESET = {Scoring.MARKS: "straight", Scoring.POINTS: "points", Scoring.DRAW: "draw"}
_MARK_BIDS = tuple(value for value in LADDER if value >= MARK)
_NUMBERS = {
    "highest_bid": _MARK_BIDS,
    "sevens_least_bid": _MARK_BIDS,
    "plunge_marks": (2, 3, 4),
    "splash_marks": (2, 3),
}
_TEXAS = (Scoring.MARKS, Scoring.POINTS)
# The switches that mean something under some kinds of scoring only.
_BELONGS_TO = {
    **dict.fromkeys(("forced_bid", "follow_me", "nello", "sevens", "plunge", "splash"), _TEXAS),
    "win_by_two": (Scoring.MARKS,),
    "bid_alone_at_42": (Scoring.POINTS,),
    "draw_until_able": (Scoring.DRAW,),
    "block_less_own": (Scoring.DRAW,),
}
_GAME_NAMES = {
    Scoring.MARKS: "a game for marks",
    Scoring.POINTS: "a game for points",
    Scoring.DRAW: "the draw game",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The defaults are the `straight` preset. Rules that contradict themselves cannot be made."""

    scoring: Scoring = Scoring.MARKS
    target: int = 7
    win_by_two: bool = False
    forced_bid: bool = False
    highest_bid: int = 210
    follow_me: bool = True
    follow_me_doubles: DoublesRule = DoublesRule.HIGH
    nello: bool = False
    nello_doubles: DoublesRule = DoublesRule.SUIT
    nello_forced_only: bool = False
    sevens: bool = False
    sevens_least_bid: int = 42
    plunge: bool = False
    plunge_marks: int = 4
    plunge_leader: PlungeLeader = PlungeLeader.PARTNER
    splash: bool = False
    splash_marks: int = 2
    bid_alone_at_42: bool = False
    both_reach_target: BothReach = BothReach.BIDDERS
    draw_until_able: bool = False
    block_less_own: bool = False

    def __post_init__(self) -> None:
        for setting in fields(self):
            value = _typed(setting.name, getattr(self, setting.name), type(setting.default))
            object.__setattr__(self, setting.name, value)
        self._check_ranges()
        self._check_agreement()

    def _check_ranges(self) -> None:
        if not 1 <= self.target <= _HIGHEST_TARGET[self.scoring]:
            raise RulesError(
                "target", f"target must be from 1 to {_HIGHEST_TARGET[self.scoring]} {self.unit}."
            )
        for name, allowed in _NUMBERS.items():
            if getattr(self, name) not in allowed:
                raise RulesError(name, f"{name} must be {listed(allowed)}.")

    def _check_agreement(self) -> None:
        for name, games in _BELONGS_TO.items():
            if getattr(self, name) and self.scoring not in games:
                spoken = name.replace("_", " ").capitalize()
                raise RulesError(name, f"{spoken} has no meaning in {_GAME_NAMES[self.scoring]}.")
        if self.nello and self.nello_forced_only and not self.forced_bid:
            raise RulesError("nello_forced_only", "Nello for a forced shaker only needs forced bid to be on.")
        if self.sevens and self.sevens_least_bid > self.highest_bid:
            raise RulesError(
                "sevens_least_bid",
                f"Sevens cannot need a bid of {self.sevens_least_bid} when bids stop at {self.highest_bid}.",
            )

    @classmethod
    def preset(cls, name: str) -> Rules:
        rules = PRESETS.get(name.strip().lower())
        if rules is None:
            raise RulesError("preset", f"There is no preset {quoted(name)}. Choose {listed(PRESETS)}.")
        return rules

    @classmethod
    def from_settings(cls, settings: Mapping[str, object]) -> Rules:
        """The rules of `preset`, or of the usual preset for `scoring`, with the other keys as changes."""
        changes: dict[str, Any] = dict(settings)
        known = [setting.name for setting in fields(cls)]
        for name in changes:
            if name != "preset" and name not in known:
                close = get_close_matches(str(name)[:50], ["preset", *known], n=1)
                hint = f" Did you mean {close[0]}?" if close else ""
                raise RulesError(str(name), f"There is no setting {quoted(name)}.{hint}")
        scoring = _typed("scoring", changes.get("scoring", Scoring.MARKS), Scoring)
        base = cls.preset(_typed("preset", changes.pop("preset", _USUAL_PRESET[scoring]), str))
        if "scoring" in changes and scoring != base.scoring:
            changes.setdefault("target", _USUAL_TARGET[scoring])
        return replace(base, **changes)

    def settings(self) -> dict[str, str | int | bool]:
        """Every setting as plain JSON values, so that a stored copy never depends on a preset."""
        values = {setting.name: getattr(self, setting.name) for setting in fields(self)}
        return {name: str(value) if isinstance(value, StrEnum) else value for name, value in values.items()}

    @property
    def is_draw_game(self) -> bool:
        return self.scoring is Scoring.DRAW

    @property
    def unit(self) -> str:
        return "marks" if self.scoring is Scoring.MARKS else "points"

    def bids(self) -> tuple[Bid, ...]:
        """Every bid that can be made, the numbers first."""
        if self.is_draw_game:
            return ()
        bids = [Bid(value) for value in LADDER if value <= self.highest_bid]
        if self.plunge:
            bids.append(Bid(self.plunge_marks * MARK, "plunge"))
        if self.splash:
            bids.append(Bid(self.splash_marks * MARK, "splash"))
        return tuple(bids)

    def trumps(self) -> tuple[Trump, ...]:
        """Every trump and contract that can be named, with each way of calling the doubles."""
        if self.is_draw_game:
            return ()
        trumps = list(PLAIN_TRUMPS)
        for allowed, contract in ((self.follow_me, FOLLOW_ME), (self.nello, NELLO)):
            if allowed:
                trumps.append(contract)
                called = self.doubles_choices(contract)[1:]
                trumps += [Trump(contract.name, doubles) for doubles in called]
        return (*trumps, SEVENS) if self.sevens else tuple(trumps)

    def doubles_choices(self, trump: Trump) -> tuple[Doubles, ...]:
        """How doubles may play in follow me or nello; the first applies when the bidder does not say."""
        rule, usual = (
            (self.nello_doubles, Doubles.SUIT) if trump.is_nello else (self.follow_me_doubles, Doubles.HIGH)
        )
        if rule is DoublesRule.CALLED:
            return (usual, *(doubles for doubles in Doubles if doubles is not usual))
        return (Doubles(rule.value),)

    def as_played(self, trump: Trump) -> Trump:
        """The trump with its doubles settled, where the bidder left them uncalled."""
        if trump.has_doubles_option and not trump.doubles:
            return Trump(trump.name, self.doubles_choices(trump)[0])
        return trump

    def bid_words(self) -> tuple[str, ...]:
        return tuple(map(str, self.bids()))

    def trump_words(self) -> tuple[str, ...]:
        return tuple(map(str, self.trumps()))

    def describe(self) -> list[tuple[str, str]]:
        """Headings and sentences for a one-page rule card."""
        from scoring.rule_card import rule_card  # The card reads rules, so it imports this module.

        return rule_card(self)


def _typed(name: str, value: object, kind: type) -> Any:
    if issubclass(kind, StrEnum):
        if isinstance(value, str) and value.strip().lower() in tuple(kind):
            return kind(value.strip().lower())
        wanted = listed(kind)
    elif type(value) is kind:
        return value
    else:
        wanted = {bool: "true or false", int: "a whole number", str: "a name"}[kind]
    raise RulesError(name, f"{name} must be {wanted}, not {quoted(value)}.")


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "straight": Rules(),
        "basic": Rules(highest_bid=42, follow_me=False),
        "points": Rules(scoring=Scoring.POINTS, target=250, highest_bid=42, follow_me=False),
        "open": Rules(
            follow_me_doubles=DoublesRule.CALLED,
            nello=True,
            nello_doubles=DoublesRule.CALLED,
            sevens=True,
            plunge=True,
            splash=True,
        ),
        "draw": Rules(scoring=Scoring.DRAW, target=42, follow_me=False),
    }
)
STRAIGHT = PRESETS["straight"]
