"""What each cell may say, going by its ink alone. scripts/train_digits.py makes the two models."""

from collections import defaultdict
from collections.abc import Sequence
from importlib.resources import files
from itertools import product
from math import prod

import cv2
import numpy as np

from league.scanning.ink import Pixels, crop, patches
from league.scanning.layouts import Cell, Layout, Spot
from league.scanning.weighing import Evidence

# The classes of a printed choice, and those of a digit box after 0 to 9.
UNMARKED, MARKED, STRUCK = range(3)
NO_DIGIT, SPOILED = 10, 11
# The models are surer of the writers they learned from than they should be of others.
_TEMPERATURE = 1.15
_LEAST_CHANCE = 1e-5
_DIGITS = (*"0123456789", "")


def recognize(ink: Pixels, blank: Pixels, layout: Layout) -> dict[Cell, Evidence]:
    choices = [spot for spot in layout.spots if spot.value]
    boxes = [spot for spot in layout.spots if not spot.value]
    marks: dict[Cell, dict[str, Pixels]] = defaultdict(dict)
    digits: dict[Cell, list[Pixels]] = defaultdict(list)
    classes = _classify("choices", ink, blank, choices, (0,))
    if _shades_choices(classes):
        classes[:, MARKED] = np.minimum(classes[:, MARKED] + classes[:, STRUCK], 1 - _LEAST_CHANCE)
        classes[:, STRUCK] = 0
    for spot, chances in zip(choices, classes, strict=True):
        marks[spot.cell][spot.value] = chances
    for spot, chances in zip(boxes, _classify("digits", ink, blank, boxes, (-1, 0, 1)), strict=True):
        digits[spot.cell].append(chances)
    cells = dict.fromkeys(spot.cell for spot in layout.spots)
    return {cell: _evidence(marks[cell], digits[cell]) for cell in cells}


def print_strength(ink: Pixels, blank: Pixels, layout: Layout) -> dict[Cell, float]:
    """How much of each cell's print shows, where 1 is all of it. Blur, glare and thumbs all lower it."""
    strengths: dict[Cell, float] = {}
    for spot in layout.spots:
        around = spot.box.inset(-1, -1)
        printed = crop(blank, around) ** 2
        strength = float((crop(ink, around) * printed).sum() / (crop(blank, around) * printed).sum())
        strengths[spot.cell] = min(strength, strengths.get(spot.cell, strength))
    return strengths


def _classify(model: str, ink: Pixels, blank: Pixels, spots: Sequence[Spot], shifts: Sequence[int]) -> Pixels:
    """Each spot's chances by class, averaged over looks that are a pixel apart."""
    # Loading takes a few milliseconds, and a network cannot be shared between threads.
    network = cv2.dnn.readNetFromONNX(
        np.frombuffer((files(__package__) / f"{model}.onnx").read_bytes(), np.uint8)
    )
    cut = patches(ink, blank, spots)
    looks = []
    for shift in shifts:
        network.setInput(np.roll(cut, (shift, shift), axis=(2, 3)))
        looks.append(network.forward().astype(float))
    scores = np.mean(looks, axis=0) / _TEMPERATURE
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Pixels = np.clip(odds / odds.sum(axis=1, keepdims=True), _LEAST_CHANCE, 1 - _LEAST_CHANCE)
    return chances


def _shades_choices(classes: Pixels) -> bool:
    """Whether this writer shades a choice in, as on a ballot. Anybody else scribbles only to strike out."""
    _, marked, struck = classes.sum(axis=0)
    return bool(struck > max(marked, 2.5))


def _evidence(marks: dict[str, Pixels], digits: list[Pixels]) -> Evidence:
    """A cell holds one ring, or one number, or nothing."""
    unmarked = prod(1 - chances[MARKED] for chances in marks.values())
    numbers = _numbers(digits)
    values = {number: chance * unmarked for number, chance in numbers.items()}
    for value, chances in marks.items():
        alone = numbers.get("", _LEAST_CHANCE) * unmarked * chances[MARKED] / (1 - chances[MARKED])
        values[value] = values.get(value, 0) + alone
    total = sum(values.values())
    spoiled = any(chances[SPOILED] > 0.5 for chances in digits)
    # What looks struck out, with nothing in its place, may be only a heavy mark.
    struck = any(chances[STRUCK] > 0.5 for chances in marks.values()) and values.get("", 0) > total / 2
    ranked = sorted(values.items(), key=lambda pair: -pair[1])
    return Evidence(
        {value: float(chance / total) for value, chance in ranked}, bool(spoiled or struck or total < 0.2)
    )


def _numbers(digits: list[Pixels]) -> dict[str, float]:
    """The chance of each number in a run of boxes, whichever of them are used."""
    options = []
    for chances in digits:
        spread = chances[:SPOILED] + chances[SPOILED] / SPOILED
        likely = sorted(zip(_DIGITS, spread.tolist(), strict=True), key=lambda pair: -pair[1])
        options.append([pair for rank, pair in enumerate(likely) if rank < 2 or pair[1] > 2e-4])
    numbers: dict[str, float] = defaultdict(float)
    for picked in product(*options):
        text = "".join(digit for digit, _ in picked)
        numbers[text and str(int(text))] += prod(chance for _, chance in picked)
    return numbers
