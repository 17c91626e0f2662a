"""Choosing among what the cells may say, by how well each reading fits the rules and the running totals.

The sheet is a hidden Markov chain whose state is the score after each hand. Breaking a rule is unlikely
but allowed, because players do: faint ink gives way to the arithmetic, and clear ink does not.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import nlargest
from itertools import islice, product
from math import prod
from typing import NamedTuple

from league.scanning.layouts import ENDING, FINALS, Cell
from scoring import Rules
from scoring.scores import Score, last_hands
from scoring.seats import Names
from scoring.texas_rows import TexasReader

_PLAY = ("bidder", "bid", "trump", "result", "took")
_TOTALS = ("ns", "ew")
# The chance that players wrote one particular thing that does not fit.
_SLIP = 0.001
# The chance that they wrote only one of a row's two totals.
_ONE_TOTAL = 0.05
# A cell is unsure below this chance. Nothing checks a final score that has no hands above it.
_SURE, _SURE_ALONE = 0.95, 0.995
# Ink that is this clear is never overruled without a person being asked.
_CLEAR = 0.9
_UNLIKELY = 1e-7
# How widely a row is searched, which bounds the time that a smeared sheet takes.
_MAX_VALUES, _MAX_PLAYS, _MAX_SCORES, _MAX_TRIES = 4, 24, 12, 48


class Evidence(NamedTuple):
    """A cell's possible values with their chances, likeliest first. An empty cell's value is ""."""

    chances: dict[str, float]
    # Written over or marked twice, so a person should look whatever fits best.
    messy: bool = False

    def likeliest(self) -> list[str]:
        return [value for value, chance in islice(self.chances.items(), _MAX_VALUES) if chance > 1e-4]


class Alternative(NamedTuple):
    value: str
    sure: bool


class _Step(NamedTuple):
    """One reading of a row, which takes the score from `before` to `after`."""

    before: Score
    after: Score
    weight: float
    values: tuple[str, ...]


_EMPTY = Evidence({"": 1.0})


def weigh(evidence: Mapping[Cell, Evidence], rules: Rules) -> dict[Cell, Alternative]:
    reader = TexasReader(rules, Names())
    hands = dict.fromkeys(cell.hand for cell in evidence if cell.hand)
    rows = [[Cell(hand, field) for field in (*_PLAY, *_TOTALS)] for hand in hands]
    rows.append([Cell(None, field) for field in FINALS])

    reached: list[dict[Score, float]] = [{(0, 0): 1.0}]
    steps = []
    for row in rows:
        inks = [evidence.get(cell, _EMPTY) for cell in row]
        steps.append(
            list(_hand(inks, reached[-1], reader) if row[0].hand else _final(inks, reached[-1], rules))
        )
        onward: dict[Score, float] = defaultdict(float)
        for step in steps[-1]:
            onward[step.after] += reached[-1][step.before] * step.weight
        reached.append(_scaled(dict(nlargest(_MAX_SCORES, onward.items(), key=lambda pair: pair[1]))))

    chances: dict[Cell, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    rest = dict.fromkeys(reached.pop(), 1.0)
    for row, row_steps, so_far in reversed(list(zip(rows, steps, reached, strict=True))):
        earlier: dict[Score, float] = defaultdict(float)
        for step in row_steps:
            weight = step.weight * rest.get(step.after, 0)
            earlier[step.before] += weight
            for cell, value in zip(row, step.values, strict=True):
                chances[cell][value] += so_far[step.before] * weight
        rest = _scaled(earlier)

    played = any(cell.hand and ink.likeliest()[:1] != [""] for cell, ink in evidence.items())
    choices = {
        cell: _choose(ink, chances.get(cell, ink.chances), _SURE if played else _SURE_ALONE)
        for cell, ink in evidence.items()
    }
    scores = [
        int(one.value) for cell, one in choices.items() if one.value and cell.field in (*_TOTALS, *FINALS)
    ]
    won = max(scores, default=0) >= rules.target
    if won and ENDING in evidence and evidence[ENDING].chances[""] > 0.01:
        choices[ENDING] = Alternative(
            "", sure=True
        )  # In a game that was won, only a clear ring means time called.
    # Players miscount, but hardly ever write a bid that does not exist.
    bids = ("", "pass", *rules.bid_words())
    return {
        cell: Alternative(value, sure and (cell.field != "bid" or value in bids))
        for cell, (value, sure) in choices.items()
    }


def _choose(ink: Evidence, chances: Mapping[str, float], sure: float) -> Alternative:
    value = max(chances, key=chances.__getitem__)
    overruled = any(chance > _CLEAR and other != value for other, chance in ink.chances.items())
    return Alternative(value, chances[value] >= sure * sum(chances.values()) and not (ink.messy or overruled))


def _scaled(weights: Mapping[Score, float]) -> dict[Score, float]:
    most = max(weights.values())
    return {score: weight / most for score, weight in weights.items() if weight > most * 1e-12}


def _hand(inks: list[Evidence], scores: Mapping[Score, float], reader: TexasReader) -> Iterator[_Step]:
    *play_inks, ns, ew = inks
    plays = (
        (prod(ink.chances[value] for ink, value in zip(play_inks, play, strict=True)), play)
        for play in product(*(ink.likeliest() for ink in play_inks))
    )
    likeliest = nlargest(_MAX_PLAYS, plays)
    rows = [(chance, play, reader.read(dict(zip(_PLAY, play, strict=True)))) for chance, play in likeliest]
    tries = [
        (chance * (_SLIP if row.faults else 1), before, play, row.scored)
        for chance, play, row in rows
        for before in scores
    ]
    for weight, before, play, scored in nlargest(_MAX_TRIES, tries, key=lambda one: one[0] * scores[one[1]]):
        for one, other in product(_totals(ns, before[0] + scored[0]), _totals(ew, before[1] + scored[1])):
            # One wrong result or bidder puts both totals out, and is still one slip.
            fit = one.chance * other.chance * (1 if one.fits and other.fits else _SLIP)
            fit *= 1 if bool(one.value) == bool(other.value) else _ONE_TOTAL
            yield _Step(before, (one.carried, other.carried), weight * fit, (*play, one.value, other.value))


class _Total(NamedTuple):
    value: str
    chance: float
    fits: bool
    carried: int


def _totals(ink: Evidence, due: int) -> Iterator[_Total]:
    """A total's readings. After a wrong one, the players go on from it or from the right one."""
    for value in dict.fromkeys([*ink.likeliest(), str(due)]):
        chance = ink.chances.get(value, _UNLIKELY)
        fits = value in ("", str(due))
        yield _Total(value, chance, fits, due)
        if not fits:
            yield _Total(value, chance, fits, int(value))


def _final(inks: list[Evidence], scores: Mapping[Score, float], rules: Rules) -> Iterator[_Step]:
    for score in scores:
        options = [dict.fromkeys([*ink.likeliest(), str(due)]) for ink, due in zip(inks, score, strict=True)]
        for values in product(*options):
            chance = prod(ink.chances.get(value, _UNLIKELY) for ink, value in zip(inks, values, strict=True))
            yield _Step(score, score, chance * _final_fit(values, score, rules), values)


def _final_fit(values: tuple[str, ...], score: Score, rules: Rules) -> float:
    if not any(values):
        return 1
    if not all(values):
        return _SLIP
    final = tuple(map(int, values))
    if any(score):
        return 1 if final == score else _SLIP
    if not last_hands(final, rules):
        return _SLIP
    return 1 if max(final) >= rules.target else 0.05  # Time is sometimes called.
