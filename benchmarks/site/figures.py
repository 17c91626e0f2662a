"""A measurement beside its target, and the table of them."""

from collections.abc import Callable, Iterable
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: float
    unit: str
    most: float | None = None  # The target.
    note: str = ""

    @property
    def missed(self) -> bool:
        return self.most is not None and not self.measured <= self.most  # Nor does "nan" meet it.

    def row(self) -> str:
        target, verdict = "", ""
        if self.most is not None:
            target, verdict = _amount(self.most, self.unit), "**missed**" if self.missed else "met"
        measured = _amount(self.measured, self.unit) + (f" ({self.note})" if self.note else "")
        return f"| {self.work} | {target} | {measured} | {verdict} |"


HEADING = "| Work | Target, at most | Measured | |\n|---|---|---|---|"


def ratio(work: str, one: float, other: float, unit: str, most: float) -> Figure:
    return Figure(work, one / other, "times", most, f"{_amount(one, unit)} against {_amount(other, unit)}")


def multiple(work: str, ms: float, baseline: float, most: float | None = None, note: str = "") -> Figure:
    """A time as a multiple of the baseline's, which takes out most of the machine's speed."""
    return Figure(work, ms / baseline, "times", most, "; ".join(filter(None, (_amount(ms, "ms"), note))))


def typical(times: Iterable[float]) -> float:
    """The median, leaving out the first, which loads code and templates."""
    return median(list(times)[1:])


def in_turns(repeats: int, *works: Callable[[], float]) -> list[float]:
    """Each one's typical time. Taking turns lets a change in the machine's speed fall on all alike."""
    turns = [[work() for work in works] for _ in range(repeats + 1)]
    return [typical(times) for times in zip(*turns, strict=True)]


def _amount(value: float, unit: str) -> str:
    places = 0 if value >= 100 or value % 1 == 0 else 1 if value >= 10 else 2
    return f"{value:,.{places}f} {unit}".rstrip()
