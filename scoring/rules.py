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
from scoring.rule_card import rule_card
from scoring.settings import DoublesRule, Scoring, Settings, typed_setting
from scoring.trumps import FOLLOW_ME, NELLO, PLAIN_TRUMPS, SEVENS, Trump
from scoring.words import listed, quoted

_USUAL_TARGET = {Scoring.MARKS: 7, Scoring.POINTS: 250, Scoring.DRAW: 42}
_USUAL_PRESET = {Scoring.MARKS: "straight", Scoring.POINTS: "points", Scoring.DRAW: "draw"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules(Settings):
    """The rules of one game, `straight` by default. Rules that contradict themselves cannot be made."""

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
        scoring = typed_setting("scoring", changes.get("scoring", Scoring.MARKS), Scoring)
        base = cls.preset(typed_setting("preset", changes.pop("preset", _USUAL_PRESET[scoring]), str))
        if "scoring" in changes and scoring != base.scoring:
            changes.setdefault("target", _USUAL_TARGET[scoring])
        return replace(base, **changes)

    def settings(self) -> dict[str, str | int | bool]:
        """Every setting as plain JSON values, so that a stored copy never depends on a preset."""
        values = {setting.name: getattr(self, setting.name) for setting in fields(self)}
        return {name: str(value) if isinstance(value, StrEnum) else value for name, value in values.items()}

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
        return rule_card(self)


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
