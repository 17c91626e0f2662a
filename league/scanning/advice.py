"""What to tell somebody whose picture cannot be read."""

import cv2
import numpy as np

from league.scanning.ink import Pixels

BLURRED = (
    "The picture is blurred. Hold the phone still, tap the sheet to focus, and take it again in good light."
)
TOO_DARK = "The picture is too dark. Take it again in better light."
TOO_SMALL = "The sheet is too small in the picture. Move closer, and send the picture at its full size."
NO_CODE = (
    "The code beside the corner squares cannot be read. Flatten the sheet, uncover it, and take it again."
)
HIDDEN = "Part of the sheet is hidden by glare, a fold or a hand. Lay it flat and take it again."
LATER_RELEASE = "This sheet was printed by a later release of Seven Marks. Update, or type it in."
NO_SHEET = (
    "No score sheet with black corner squares is in this picture. "
    "Take it from straight above with all four showing, or type in a sheet that has none."
)
# By the corner marks that are in sight, from 0 at the top left and clockwise.
_MISSING = {(0, 1): "foot", (2, 3): "top", (0, 3): "right side", (1, 2): "left side"}


def without_marks(gray: Pixels) -> str:
    if np.percentile(gray[::4, ::4], 99) < 50:
        return TOO_DARK
    return BLURRED if is_blurred(gray) else NO_SHEET


def missing_marks(gray: Pixels, places: set[int]) -> str:
    if is_blurred(gray):
        return BLURRED
    part = {frozenset(seen): name for seen, name in _MISSING.items()}.get(frozenset(places), "edge")
    return (
        f"The {part} of the sheet is not in the picture. Take it again with all four corner squares showing."
    )


def is_blurred(gray: Pixels) -> bool:
    """Whether the picture has contrast, yet even its sharpest edges are gradual."""
    small = cv2.resize(gray, (900, 900), interpolation=cv2.INTER_AREA)
    step, span = (
        np.percentile(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((size, size), np.uint8)), 99.7)
        for size in (3, 21)
    )
    return bool(span > 30 and step < 0.5 * span)
