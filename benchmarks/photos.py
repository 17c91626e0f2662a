"""How fast photographed sheets are read, and how well: python -m benchmarks.photos

It also starts a site of its own, and times photos from their upload to the standings.
With `--pen-digits` or `--mnist` it also measures accuracy, on handwriting that the models never saw.
Every photograph is simulated.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from os import environ
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import cv2
import django

from benchmarks.paper.camera import ORDINARY, POOR, Shot, photograph
from benchmarks.paper.games import SCALE, cells_of, fill_in, origin, printed, random_game
from benchmarks.paper.handwriting import Handwriting, mnist_digits, pen_digits, plain_digits
from benchmarks.paper.pen import Pen
from benchmarks.photo_pile import through_a_site
from league.scanning import Cell, Reading, read_file
from league.scanning.designs import Design
from league.scanning.ink import Pixels
from league.scanning.layouts import ENDING, layout_of
from scoring import PRESETS, Rules, check_sheet

TARGET_SECONDS = 1.5
UNSEEN_WRITERS = range(23, 31)


class Case(NamedTuple):
    jpeg: bytes
    rules: Rules
    cells: dict[Cell, str]


@cache
def blank(rules: Rules, paper: str, *, score_only: bool = False) -> Pixels:
    from league.files.pdf.score_sheets import blank_sheet_pdf
    from league.models import Club

    return printed(blank_sheet_pdf("Sample club", rules, Club.Paper(paper), score_only=score_only).content)


def make_case(
    writing: Handwriting, random: Random, shot: Shot = ORDINARY, *, corrected: bool = False
) -> Case:
    """A sheet that is filled in fully, or without trumps and totals, or with only its final score."""
    rules = PRESETS[random.choice(("straight", "straight", "straight", "points", "open"))]
    layout, page = layout_of(Design.of(rules)), blank(rules, random.choice(("letter", "a4")))
    game = random_game(rules, random)
    cells = cells_of(game.rows, game.final)
    style = random.random()
    if style < 0.1:
        cells = cells_of((), game.final)
    elif style < 0.3 and "took" not in layout.columns:
        cells = {cell: value for cell, value in cells.items() if cell.field not in ("trump", "ns", "ew")}
    pen = Pen(page, SCALE, origin(page, layout), writing, random, random.uniform(0.2, 0.8))
    if random.random() < 0.1:
        pen.style = "shade"
    fill_in(pen, layout, cells, random.choices(list(cells), k=3 if corrected else 0))
    return Case(photograph(pen.finish(), random, shot), rules, cells)


def make_slip(writing: Handwriting, random: Random) -> Case:
    """The first slip of a page, cut off and photographed by itself."""
    rules = PRESETS[random.choice(("straight", "straight", "points"))]
    layout = layout_of(Design.of(rules, score_only=True))
    slip = blank(rules, "letter", score_only=True)[24 * SCALE : 210 * SCALE]
    cells = cells_of((), random_game(rules, random).final)
    pen = Pen(slip, SCALE, origin(slip, layout), writing, random, random.uniform(0.2, 0.8))
    fill_in(pen, layout, cells)
    return Case(photograph(pen.finish(), random), rules, cells)


def read(case: Case) -> Reading:
    return next(read_file(case.jpeg, lambda code: case.rules))


def tally(case: Case, reading: Reading) -> Counter[str]:
    if not reading.found:
        return Counter(sheets=1)
    seen = cells_of(reading.hands, reading.final) | ({ENDING: "time_called"} if reading.time_called else {})
    wrong = {cell for cell in case.cells | seen if case.cells.get(cell) != seen.get(cell)}
    clean = not reading.unsure and check_sheet(reading.sheet, case.rules).ok
    return Counter(
        sheets=1,
        found=1,
        cells=len(case.cells),
        right=len(case.cells) - len(wrong),
        unsure=len(reading.unsure),
        silent=len(wrong - set(reading.unsure)),
        clean=int(clean),
        bad_finals=int(clean and any(cell.hand is None for cell in wrong)),
    )


def accuracy(writers: Sequence[Handwriting], count: int, seed: int) -> Iterator[str]:
    kinds: list[tuple[str, Callable[[Handwriting, Random], Case], int]] = [
        ("ordinary", make_case, count),
        ("poor", partial(make_case, shot=POOR), count // 4),
        ("corrected", partial(make_case, corrected=True), count // 4),
        ("slips", make_slip, count),
    ]
    for name, make, sheets in kinds:
        total: Counter[str] = Counter()
        for number in range(sheets):
            case = make(writers[number % len(writers)], Random(f"{seed} {name} {number}"))
            total += tally(case, read(case))
        right, unsure, silent = (
            total[part] / max(total["cells"], 1) for part in ("right", "unsure", "silent")
        )
        yield (
            f"{name}: {total['found']} of {sheets} found, {total['clean']} need no look, "
            f"{total['bad_finals']} wrong finals passed; of {total['cells']} cells {right:.2%} right, "
            f"{unsure:.2%} unsure, {silent:.2%} wrong and not marked"
        )


def seconds_to_read() -> list[float]:
    """Processor time for each of five 12-megapixel photos. The first includes loading the reader."""
    times = []
    for number in range(5):
        case = make_case(plain_digits(), Random(number), replace(ORDINARY, pixels=4000, quality=92))
        start = time.process_time()
        if not read(case).found:
            sys.exit("A sheet was not found, so its time would mean nothing.")
        times.append(time.process_time() - start)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the photo reader, and measure its accuracy.")
    parser.add_argument(
        "--pen-digits", type=Path, help="the pen digits, as scripts/train_digits.py takes them"
    )
    parser.add_argument("--mnist", type=Path, help="a folder of MNIST's unzipped IDX files")
    parser.add_argument("--count", type=int, default=60, help="ordinary photos for each collection")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--pile", type=int, default=75, help="photos to send to a site at once; 0 for no site"
    )
    options = parser.parse_args()
    environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
    django.setup()
    cv2.setNumThreads(1)
    times = seconds_to_read()
    print(
        f"12 megapixels: median {median(times):.2f} s, slowest {max(times):.2f} s, target {TARGET_SECONDS} s"
    )
    met = [max(times) <= TARGET_SECONDS]
    for line, within in through_a_site(options.pile) if options.pile else ():
        print(line, flush=True)
        met.append(within)
    collections = {
        "Pen digits": pen_digits(options.pen_digits, UNSEEN_WRITERS) if options.pen_digits else [],
        "MNIST": [mnist_digits(options.mnist, "t10k")] if options.mnist else [],
    }
    for name, writers in collections.items():
        for line in accuracy(writers, options.count, options.seed) if writers else ():
            print(f"{name}, {line}", flush=True)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
