"""A person with a pen, who rings, checks, writes and scribbles on a picture of a sheet."""

from collections.abc import Sequence
from math import cos, pi, sin
from random import Random

import cv2
import numpy as np

from benchmarks.paper.handwriting import Glyph, Handwriting
from league.scanning.boxes import Box
from league.scanning.ink import Pixels
from league.scanning.layouts import Spot

MARK_STYLES = ("ring", "ring", "ring", "check", "check", "cross", "cross", "slash")


class Pen:
    """Draws on a gray `page` of `scale` pixels to a point, whose frame starts at `origin`, in points.

    `mess` is 0 for the neatest writer and 1 for one with a shaky hand.
    """

    def __init__(
        self,
        page: Pixels,
        scale: float,
        origin: tuple[float, float],
        writing: Handwriting,
        random: Random,
        mess: float,
    ) -> None:
        self._page, self._scale, self._origin = page, scale, np.array(origin)
        self._writing, self._random, self._mess = writing, random, mess
        self._layer = np.zeros_like(page)
        self._width = random.uniform(0.8, 1.5) if mess < 0.3 else random.uniform(0.5, 2.0)
        self._darkness = random.uniform(0.9 - 0.5 * mess, 1)
        self._slant = random.gauss(0.04, 0.12 * mess)
        self.style = random.choice(MARK_STYLES[:-1])

    def finish(self) -> Pixels:
        left = cv2.convertScaleAbs(self._layer, alpha=-self._darkness, beta=255)
        return cv2.multiply(self._page, left, scale=1 / 255)

    def enter(self, spots: Sequence[Spot], value: str, *, corrected: bool = False) -> None:
        """Ring a value if it is printed in the cell, or else write it. `corrected` adds a wrong first try."""
        boxes = [spot.box for spot in spots if not spot.value]
        if choice := next((spot for spot in spots if spot.value == value), None):
            self.mark(choice.box)
            if corrected and (others := [spot.box for spot in spots if spot.value not in ("", value)]):
                self.mark(wrong := self._random.choice(others))
                self.scribble(wrong)
        elif value.isdigit() and len(value) <= len(boxes):
            start = 0 if self._random.random() < 0.2 else len(boxes) - len(value)
            for box, digit in zip(boxes[start:], value, strict=False):
                self.write(box, int(digit))
            if corrected:
                self.write(boxes[start + len(value) - 1], self._random.randrange(10))
        else:
            raise ValueError(f"The sheet has no place for {value} in {spots[0].cell}.")

    def mark(self, box: Box) -> None:
        between = self._random.uniform
        if self.style == "shade":
            self.scribble(box.inset(box.width * between(0, 0.2), box.height * between(0.1, 0.25)))
            return
        if self.style == "ring":
            start, turns, drift = between(0, 2 * pi), between(0.85, 1.25), between(-0.12, 0.12)
            steps = [step / 20 for step in range(21)]
            ring = [(start + 2 * pi * turns * step, 1 + drift * (2 * step - 1)) for step in steps]
            strokes = [[(reach * cos(angle), reach * sin(angle)) for angle, reach in ring]]
        elif self.style == "check":
            foot = (between(-0.45, 0.05), between(0.5, 1))
            strokes = [
                [(between(-1, -0.6), between(-0.2, 0.35)), foot, (between(0.7, 1.25), between(-1.25, -0.7))]
            ]
        else:
            strokes = [
                [(-1, 1), (between(-0.15, 0.15), 0), (1, -1)],
                [(-1, -1), (0, between(-0.2, 0.2)), (1, 1)],
            ]
            strokes = strokes[: 1 if self.style == "slash" else 2]
        least = 0.85 if self.style == "ring" else 0.7
        self._over(box, strokes, between(least - 0.2 * self._mess, 1.05 + 0.4 * self._mess))

    def scribble(self, box: Box) -> None:
        between, passes = self._random.uniform, self._random.randint(6, 16)
        zigzag = [
            (2 * n / passes - 1 + between(-0.2, 0.2), (-1) ** n * between(0.6, 1.1))
            for n in range(passes + 1)
        ]
        tangle = [(between(-1, 1), between(-1, 1)) for _ in range(passes + 4)]
        self._over(
            box, [self._random.choice([zigzag, [(y, x) for x, y in zigzag], tangle])], between(0.8, 1.3)
        )

    def write(self, box: Box, digit: int) -> None:
        random, mess = self._random, self._mess
        glyph = random.choice(self._writing[digit])
        points = np.concatenate(glyph) if isinstance(glyph, list) else np.argwhere(glyph > 100)[:, ::-1]
        low, high = points.min(axis=0), points.max(axis=0)
        wide, tall = np.maximum(high - low, 1)
        down = box.height * random.uniform(0.7 - 0.25 * mess, 0.78 + 0.24 * mess) / max(tall, 0.7 * wide)
        across = min(
            down * random.uniform(0.9 - 0.3 * mess, 1 + 0.2 * mess),
            box.width * random.uniform(0.7, 0.8 + 0.3 * mess) / wide,
        )
        turn = random.gauss(0, 0.1 * mess)
        bend = np.array([[1, -self._slant - turn + random.gauss(0, 0.08 * mess)], [turn, 1]]) * (across, down)
        matrix = np.column_stack([bend, self._center(box) - bend @ ((low + high) / 2)])
        if isinstance(glyph, list):
            for stroke in glyph:
                self._line(_rounded(stroke) @ bend.T + matrix[:, 2], digit + float(low[0]))
        else:
            self._stamp(glyph, matrix, box)

    def _center(self, box: Box) -> Pixels:
        stray = 0.4 + 1.4 * self._mess
        middle = (box.left + box.width / 2, box.top + box.height / 2)
        return np.array([at + max(-3.5, min(3.5, self._random.gauss(0, stray))) for at in middle])

    def _over(self, box: Box, strokes: Sequence[Sequence[tuple[float, float]]], size: float) -> None:
        wide = size * box.width / 2
        tall = self._random.uniform(min(wide, 0.35 * box.height), box.height / 2 * max(size, 0.8))
        turn, center = (
            self._random.gauss(0, 0.05 + 0.12 * self._mess) * min(1, 20 / box.width),
            self._center(box),
        )
        for stroke in strokes:
            points = np.array(stroke) * (wide, tall) @ np.array([[1, turn], [-turn, 1]])
            self._line(points + center, self._random.uniform(0, 6))

    def _line(self, points: Pixels, phase: float) -> None:
        wobble = self._mess * self._random.uniform(0, 1.1)
        points = points + wobble * np.sin(points[:, ::-1] * 0.3 + phase)
        pixels = ((points + self._origin) * self._scale * 16).astype(np.int32)
        pressure = 255 * self._random.uniform(1 - 0.3 * self._mess, 1)
        thickness = max(1, round(self._width * self._scale - 0.5))
        cv2.polylines(self._layer, [pixels], False, (pressure,), thickness, cv2.LINE_AA, shift=4)

    def _stamp(self, glyph: Glyph, matrix: Pixels, box: Box) -> None:
        """Draw a bitmap digit, thinned along its ridge to about the width of this pen."""
        around = box.inset(-7, -7).moved(*self._origin)
        left, top, wide, tall = (round(length * self._scale) for length in around)
        matrix = matrix * self._scale
        matrix[:, 2] += self._origin * self._scale - (left, top)
        large = cv2.warpAffine(np.asarray(glyph), matrix, (wide, tall))
        depth = cv2.distanceTransform((large > 90).astype(np.uint8), cv2.DIST_L2, 3)
        ridge = cv2.dilate(depth, np.ones((5, 5), np.uint8))
        cut = np.clip(ridge - self._width * self._scale / 2 - 0.4, 0, 0.6 * ridge)
        there = self._layer[top : top + tall, left : left + wide]
        np.maximum(there, (np.clip(depth - cut, 0, 1) * 255).astype(np.uint8), out=there)


def _rounded(stroke: Pixels) -> Pixels:
    """A stroke with its corners cut once, as a moving pen cuts them."""
    near = np.stack([0.75 * stroke[:-1] + 0.25 * stroke[1:], 0.25 * stroke[:-1] + 0.75 * stroke[1:]], axis=1)
    return np.concatenate([stroke[:1], near.reshape(-1, 2), stroke[-1:]])
