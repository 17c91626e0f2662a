"""A verdict laid out for reading: each trick with its reason, or each move of the draw game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from league.web.referee.taps import Laid, places
from scoring import DrawVerdict, Rules, Verdict, replay


class ToldTrick(NamedTuple):
    number: int
    table: list[Laid]
    winner: str = ""  # Empty while the trick is unfinished.
    points: int = 0
    why: str = ""
    decides: bool = False


def ruling_context(verdict: Verdict | DrawVerdict, rules: Rules, names: Sequence[str]) -> dict[str, Any]:
    deal = verdict.hand.deal if verdict.hand else ()
    dealt = [(name, sorted(held, reverse=True)) for name, held in zip(names, deal, strict=False)]
    if isinstance(verdict, DrawVerdict):
        scores = verdict.score or [None] * len(verdict.left)
        return {
            "draw_game": True,
            "said": _unbroken(verdict.message),
            "dealt": dealt,
            "moves": [(names[seat], move) for seat, move in verdict.moves],
            "players": list(zip(names, verdict.left, scores, strict=False)),
        }
    context: dict[str, Any] = {
        "dealt": dealt,
        "said": _unbroken(verdict.message),
        "tricks": list(_tricks(verdict, names)),
        "sides": [
            (f"{names[side]} and {names[side + 2]}", verdict.points[side], scored)
            for side, scored in enumerate(verdict.penalty or verdict.score or (None, None))
        ],
        "unit": rules.unit,
    }
    if hand := verdict.hand:
        context["auction"] = [(names[hand.shaker.left(turn)], bid) for turn, bid in enumerate(hand.bids, 1)]
        if verdict.counter:
            beaten = replay(replace(hand, plays=(*hand.plays, *verdict.counter), claim=False), rules)
            context["counter"] = list(_tricks(beaten, names))[len(verdict.tricks) :]
    return context


def _unbroken(message: str) -> SafeString:
    """Keep a line of text from breaking in the middle of a domino."""
    return mark_safe(re.sub(r"\d-\d", r'<span class="unbroken">\g<0></span>', escape(message)))


def _tricks(verdict: Verdict, names: Sequence[str]) -> Iterator[ToldTrick]:
    for number, trick in enumerate(verdict.tricks, 1):
        seats, dominoes = zip(*trick.plays, strict=True)
        table = places([names[seat] for seat in seats], dominoes, seats.index(trick.winner))
        yield ToldTrick(
            number, table, names[trick.winner], trick.points, trick.why, number == verdict.decided_on
        )
    if verdict.on_table:
        seats, dominoes = zip(*verdict.on_table, strict=True)
        yield ToldTrick(len(verdict.tricks) + 1, places([names[seat] for seat in seats], dominoes))
