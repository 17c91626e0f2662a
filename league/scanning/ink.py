"""Pictures of ink: a straightened photograph's, the blank sheet's, and the patches that the models see.

Ink runs from 0 for paper to 1 for the black of a corner mark.
"""

from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from league.scanning.boxes import Box
from league.scanning.codes import Frame
from league.scanning.designs import Design
from league.scanning.layouts import BOX_INK, BOX_WEIGHT, LABEL_INK, Spot, layout_of

Pixels = NDArray[Any]

# A straightened picture has this many pixels to a point, and this many points around the frame.
SCALE, BORDER = 2, 14
PATCH = 32
_TYPEFACE = files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.ttf"


def picture_size(frame: Frame, scale: int = SCALE) -> tuple[int, int]:
    return round((frame.box.width + 2 * BORDER) * scale), round((frame.height + 2 * BORDER) * scale)


def edges(box: Box, scale: int = SCALE) -> tuple[int, int, int, int]:
    """A box's left, top, right and bottom in a straightened picture."""
    left, top, right, bottom = (
        round((at + BORDER) * scale) for at in (box.left, box.top, box.right, box.bottom)
    )
    return left, top, right, bottom


def crop(picture: Pixels, box: Box) -> Pixels:
    left, top, right, bottom = edges(box)
    return picture[top:bottom, left:right]


def evenly_lit(gray: Pixels) -> Pixels:
    """The picture as a share of the paper's brightness nearby, which takes out shadows."""
    small = cv2.resize(gray, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))
    paper = cv2.resize(np.maximum(paper, 8), gray.shape[::-1])
    return cv2.divide(gray, paper, dtype=cv2.CV_32F)


def ink_of(gray: Pixels, frame: Frame) -> Pixels:
    dark = 1 - evenly_lit(gray)
    black = max(float(np.percentile(crop(dark, box), 75)) for box in frame.marks.values())
    ink: Pixels = np.clip(dark / max(black, 0.2), 0, 1)
    return ink


@lru_cache(maxsize=2)
def blank_ink(design: Design) -> Pixels:
    """The ink of an empty sheet, apart from its names and headings."""
    size = picture_size(layout_of(design).frame)
    fine = cv2.resize(draw_blank(design, 2 * SCALE), size, interpolation=cv2.INTER_AREA)
    return 1 - fine.astype(np.float32) / 255


def draw_blank(design: Design, scale: int) -> Pixels:
    layout = layout_of(design)
    page = Image.new("L", picture_size(layout.frame, scale), 255)
    draw = ImageDraw.Draw(page)

    def fill(box: Box, ink: float = 0) -> None:
        page.paste(round(255 * ink), edges(box, scale))

    fonts = {
        size: ImageFont.truetype(str(_TYPEFACE), size * scale)
        for size in {s.size for s in layout.spots if s.value}
    }
    for spot in layout.spots:
        box = spot.box
        if spot.value:
            across, baseline = box.left + box.width / 2, box.top + box.height / 2 + 0.325 * spot.size
            at = ((across + BORDER) * scale, (baseline + BORDER) * scale)
            draw.text(at, spot.label, round(255 * LABEL_INK), fonts[spot.size], anchor="ms")
        else:
            fill(box.inset(-BOX_WEIGHT / 2, -BOX_WEIGHT / 2), BOX_INK)
            fill(box.inset(BOX_WEIGHT / 2, BOX_WEIGHT / 2), 1)
    for (left, top), (right, bottom), weight in layout.rulings:
        line = Box(min(left, right), min(top, bottom), abs(right - left), abs(bottom - top))
        fill(line.inset(-weight / 2, -weight / 2))
    for module in layout.frame.mark_modules():
        fill(module)
    return np.array(page)


def patches(ink: Pixels, blank: Pixels, spots: Sequence[Spot]) -> Pixels:
    """For each spot, the photograph's ink and the blank sheet's, with enough around it to see strays."""
    cut = np.empty((len(spots), 2, PATCH, PATCH), np.float32)
    for index, spot in enumerate(spots):
        around = spot.box.inset(-8, -4) if spot.value else spot.box.inset(-4, -2.5)
        for layer, picture in enumerate((ink, blank)):
            cut[index, layer] = cv2.resize(
                crop(picture, around), (PATCH, PATCH), interpolation=cv2.INTER_AREA
            )
    # A square root lifts pencil and thin pens toward heavy ones.
    return np.sqrt(np.maximum(cut, 0) + 0.02)
