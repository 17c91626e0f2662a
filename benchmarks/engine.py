"""Time the scoring library: checking a sheet, finding its slip, and ruling on a lay-down.

    python benchmarks/engine.py               # exits with 1 if a target is missed
    python benchmarks/engine.py --hunt 60     # climb towards harder lay-downs, so many seconds a contract

Times are processor time, the best of a few runs, so other work on the machine hardly shows.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from scoring import DOMINOES, LAYDOWN_STEPS, Bid, Contract, Domino, Rules, Seat, Sheet, Trump, check_sheet
from scoring.hands import Position
from scoring.laydown import rule_on_laydown

OPEN, POINTS = Rules.preset("open"), Rules.preset("points")
HUNTED = (("4", 30), ("6", 30), ("doubles", 30), ("follow-me", 30), ("nello", 42), ("nello/low", 42))
# The hardest deals found by climbing as --hunt does: North's seven dominoes, then East's, South's and West's.
HARD_DEALS = (
    ("doubles", 30, "65 55 54 33 11 66 61 60 50 43 10 62 41 32 31 51 64 00 21 44 22 63 30 20 42 40 53 52"),
    ("nello/low", 42, "40 50 30 00 66 11 20 31 62 42 60 64 21 53 32 10 44 33 55 52 22 63 54 41 51 65 61 43"),
    ("4", 30, "62 10 41 40 54 64 42 52 21 65 11 66 51 30 22 60 53 43 33 00 44 32 50 61 31 55 63 20"),
)


def milliseconds(work: Callable[[], object], repeats: int = 1) -> float:
    def once() -> float:
        start = time.process_time()
        for _ in range(repeats):
            work()
        return (time.process_time() - start) * 1000 / repeats

    return min(once() for _ in range(3))


def full_sheet(rules: Rules) -> Sheet:
    """Thirteen hands that the sides win in turn, with every cell filled in. For points, twelve."""
    rows = [
        {"shaker": "NESW"[hand % 4], "bidder": "NESW"[hand % 4], "bid": str(30 + hand % 4), "trump": "4"}
        | {"result": "made", "took": "35", "tricks": "5"}
        for hand in range(13 if rules.unit == "marks" else 12)
    ]
    report = check_sheet(Sheet(rows), rules)
    for row, line in zip(rows, report.lines, strict=True):
        row["ns"], row["ew"] = map(str, line.running)
    return Sheet(rows, report.score)


def with_one_slip(sheet: Sheet) -> Iterator[Sheet]:
    rows = sheet.rows
    slips = {"result": "set", "bidder": "W", "bid": "84", "took": "30", "shaker": "S", "ns": "99"}
    for index, row in enumerate(rows):
        changes: list[list[Mapping[str, str]]] = [[], [row, row]]
        changes += [[{**row, field: text}] for field, text in slips.items() if field in row]
        for instead in changes:
            yield replace(sheet, rows=[*rows[:index], *instead, *rows[index + 1 :]])


def slowest_search(rules: Rules, columns: Sequence[str] = ()) -> float:
    sheet = full_sheet(rules)
    if columns:
        sheet = replace(sheet, rows=[{name: row[name] for name in columns} for row in sheet.rows])
    return max(milliseconds(partial(check_sheet, slipped, rules)) for slipped in with_one_slip(sheet))


def first_trick(trump: str, bid: int, dominoes: Sequence[Domino]) -> Position:
    deal = tuple(tuple(dominoes[start : start + 7]) for start in range(0, 28, 7))
    return Position(Contract(Seat.N, Bid(bid), OPEN.as_played(Trump.parse(trump))), deal, Seat.N)


def strong_deal(random: Random, trump: str) -> list[Domino]:
    """North gets a hand good enough to lay down."""
    named = OPEN.as_played(Trump.parse(trump))

    def weakness(domino: Domino) -> float:
        return (2 * domino.low if named.is_nello else -named.strength(domino, domino)) + 4 * random.random()

    dominoes = sorted(DOMINOES, key=weakness)
    return dominoes[:7] + random.sample(dominoes[7:], 21)


def hunt(seconds: float, random: Random) -> None:
    """Swap two dominoes at a time, keeping each swap that makes the search no shorter."""
    for trump, bid in HUNTED:
        deal, most, stop = strong_deal(random, trump), 0, time.monotonic() + seconds
        while time.monotonic() < stop and most < LAYDOWN_STEPS:
            swapped = deal.copy()
            first, second = random.sample(range(28), 2)
            swapped[first], swapped[second] = deal[second], deal[first]
            steps = rule_on_laydown(first_trick(trump, bid, swapped)).steps
            if steps >= most:
                deal, most = swapped, steps
        print(
            trump,
            bid,
            f"{most:,} steps:",
            " ".join(f"{domino.high}{domino.low}" for domino in deal),
            flush=True,
        )


def measurements() -> Iterator[tuple[str, float, int]]:
    """Each thing timed, its milliseconds, and its target."""
    yield "A clean sheet of 13 hands", milliseconds(partial(check_sheet, full_sheet(OPEN), OPEN), 200), 1
    yield "Slowest slip search, marks, every cell", slowest_search(OPEN), 20
    yield "Slowest slip search, marks, final only", slowest_search(OPEN, ("bidder", "bid", "result")), 20
    yield "Slowest slip search, points, every cell", slowest_search(POINTS), 20
    yield "Slowest slip search, points, final only", slowest_search(POINTS, ("bidder", "bid", "took")), 20
    random = Random(42)
    strong = [first_trick(trump, bid, strong_deal(random, trump)) for trump, bid in HUNTED for _ in range(10)]
    slowest = max(milliseconds(partial(rule_on_laydown, position)) for position in strong)
    yield f"Slowest lay-down of {len(strong)} strong hands", slowest, 2000
    for trump, bid, dominoes in HARD_DEALS:
        rule = partial(rule_on_laydown, first_trick(trump, bid, list(map(Domino.parse, dominoes.split()))))
        ruling = rule()
        outcome = {True: "holds", False: "fails", None: "no ruling"}[ruling.holds]
        yield f"Hard lay-down, {trump} ({ruling.steps:,} steps, {outcome})", milliseconds(rule), 2000


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the scoring library.")
    parser.add_argument("--hunt", type=float, metavar="SECONDS", help="look for harder lay-downs instead")
    parser.add_argument("--seed", type=int, default=1, help="for --hunt")
    options = parser.parse_args()
    if options.hunt:
        hunt(options.hunt, Random(options.seed))
        return 0
    missed = False
    for name, took, target in measurements():
        missed |= took > target
        print(f"{name:<58}{took:>9.2f} ms   target {target} ms{'   MISSED' * (took > target)}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
