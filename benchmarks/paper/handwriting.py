"""Sources of handwritten digits. docs/photos.md credits the two public collections."""

import gzip
import json
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

import numpy as np

from league.scanning.ink import Pixels

# One digit: pen strokes as arrays of x and y, or a bitmap.
Glyph = list[Pixels] | Pixels
Handwriting = Mapping[int, Sequence[Glyph]]

# Plain digits drawn for this project, so that tests need no data set. A stroke is pairs of x and y.
_PLAIN = {
    0: ["30 11 03 06 18 39 58 66 63 51 30"],
    1: ["30 34 39"],
    2: ["02 11 30 51 52 44 26 09 39 69"],
    3: ["01 30 51 52 34 24 44 66 58 39 08"],
    4: ["10 13 05 35 65", "50 55 59"],
    5: ["60 30 10 12 04 33 55 57 39 08"],
    6: ["50 21 04 07 29 49 67 55 35 07"],
    7: ["00 30 60 44 29"],
    8: ["51 30 11 13 34 56 58 39 18 16 34 52 51"],
    9: ["51 30 11 02 14 34 52 51 55 59"],
}


def plain_digits() -> Handwriting:
    return {
        digit: [[np.array([[int(x), int(y)] for x, y in map(tuple, s.split())], np.float32) for s in strokes]]
        for digit, strokes in _PLAIN.items()
    }


def pen_digits(path: Path, writers: Container[int]) -> list[Handwriting]:
    """Each of these writers' digits, from gzipped JSON lines with `writer`, `digit` and `strokes`."""
    found: dict[int, dict[int, list[Glyph]]] = defaultdict(lambda: defaultdict(list))
    with gzip.open(path) as lines:
        for one in map(json.loads, lines):
            if one["writer"] in writers:
                strokes = [np.array(stroke, np.float32).reshape(-1, 2) for stroke in one["strokes"] if stroke]
                found[one["writer"]][int(one["digit"])].append(strokes)
    return list(found.values())


def mnist_digits(folder: Path, part: str) -> Handwriting:
    """MNIST's `train` or `t10k` part, from its unzipped IDX files."""
    images = np.fromfile(folder / f"{part}-images-idx3-ubyte", np.uint8, offset=16).reshape(-1, 28, 28)
    labels = np.fromfile(folder / f"{part}-labels-idx1-ubyte", np.uint8, offset=8)
    return {digit: list(images[labels == digit]) for digit in range(10)}
