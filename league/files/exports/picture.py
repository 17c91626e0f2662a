"""Standings as a picture, sized to be read in a group message on a phone."""

import math
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from league.files.exports.downloads import Download
from league.files.exports.handouts import Handout
from league.files.pdf import labels
from league.files.pdf.lettering import LEADING, fit, font
from league.hosting.serving.priority import give_way
from league.queries.standings.display import Part, Row, line_in_print

if TYPE_CHECKING:
    from PIL.Image import Image as Picture
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont

MAX_ROWS = 24  # Messengers shrink a taller picture until it cannot be read.
_WIDTH, _MARGIN, _BANNER, _HEADINGS, _ROW, _FOOT = 1080, 44, 190, 64, 80, 140
_TALLEST_FOOT = 420
# The site's own colors.
FELT, BRASS, PAPER, CARD, INK, QUIET = "#143d2e", "#f0c25b", "#f7f1e3", "#fffdf7", "#1f1b16", "#574f42"
_ACROSS, _LINE, _TITLE, _FIGURE = _WIDTH - 2 * _MARGIN, 52, 64, 150


def standings_picture(handout: Handout) -> Download:
    from PIL import Image, ImageDraw

    display = handout.display
    shown = _what_fits(display.in_brief)
    title = _TITLE * (len(display.in_brief) > 1)
    rows = [row for _, own in shown for row in own]
    everyone = sum(len(part.rows) for part in display.in_brief)
    foot = (f"The first {len(rows)} of {everyone}. " if everyone > len(rows) else "") + display.footnote
    foot_height = max(_FOOT, math.ceil(fit(foot, _ACROSS, _TALLEST_FOOT, 28).height) + 30)
    body = (title + _HEADINGS) * len(shown) + sum(_ROW + _LINE * len(row.lines) for row in rows)
    image = Image.new("RGB", (_WIDTH, _BANNER + body + foot_height), PAPER)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, _WIDTH, _BANNER), FELT)
    pen.rectangle((0, _BANNER - 8, _WIDTH, _BANNER), BRASS)
    write(pen, handout.title, (_MARGIN, 24, _ACROSS, 84), 64, CARD, bold=True)
    write(pen, labels.dotted([handout.state, handout.when]), (_MARGIN, 110, _ACROSS, 50), 36, BRASS)
    top = _BANNER
    for part, own in shown:
        if title:
            write(pen, part.title, (_MARGIN, top + 12, _ACROSS, title - 12), 42, FELT, bold=True)
        top = _draw_part(pen, part, own, top + title)
    write(pen, foot, (_MARGIN, top + 14, _ACROSS, foot_height - 28), 28, QUIET)

    return Download(handout.file_name, "png", png_bytes(image))


def png_bytes(image: "Picture") -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)  # The usual 6 is much slower, to save a tenth.
    return file.getvalue()


def _what_fits(parts: Sequence[Part]) -> list[tuple[Part, list[Row]]]:
    """Return the first parts that fit whole, or else the top of the first."""
    shown: list[tuple[Part, list[Row]]] = []
    room = MAX_ROWS
    for part in (part for part in parts if part.rows):
        if shown and len(part.rows) > room:
            break
        shown.append((part, part.rows[:room]))
        room -= len(part.rows)
    return shown


def _draw_part(pen: "ImageDraw", part: Part, rows: Sequence[Row], top: int) -> int:
    """Draw a table's leading columns, and return where it ends."""
    leading = [at for at, column in enumerate(part.columns) if column.leads]
    lefts = range(_WIDTH - _MARGIN - _FIGURE * len(leading), _WIDTH - _MARGIN, _FIGURE)
    name_width = lefts[0] - 140
    write(pen, part.who, (140, top, name_width, _HEADINGS), 30, QUIET)
    for left, at in zip(lefts, leading, strict=True):
        write(pen, part.columns[at].heading, (left + 8, top, _FIGURE - 8, _HEADINGS), 26, QUIET, end="r")
    top += _HEADINGS
    for index, row in enumerate(rows):
        if index % 2 == 0:
            pen.rectangle((0, top, _WIDTH, top + _ROW), CARD)
        write(pen, row.place_text, (_MARGIN, top + 4, 90, _ROW - 8), 42, INK, bold=True)
        if row.full_note:
            write(pen, row.name, (140, top + 2, name_width, 46), 38, INK, bold=True)
            write(pen, row.full_note, (140, top + 46, name_width, 32), 24, QUIET)
        else:
            write(pen, row.name, (140, top + 4, name_width, _ROW - 8), 42, INK, bold=True)
        for left, at in zip(lefts, leading, strict=True):
            box = (left + 8, top + 14, _FIGURE - 8, _ROW - 28)
            write(pen, row.cells[at], box, 40, INK, bold=part.columns[at].strong, end="r")
        top += _ROW
        for words in row.lines:
            pen.rectangle((0, top, _WIDTH, top + _LINE), BRASS)
            pen.rectangle((0, top, _WIDTH, top + 4), INK)
            write(pen, line_in_print(words), (_MARGIN, top + 6, _ACROSS, _LINE - 8), 30, INK, bold=True)
            top += _LINE
    return top


def write(
    pen: "ImageDraw",
    text: str,
    box: tuple[int, int, int, int],
    size: int,
    color: str,
    *,
    bold: bool = False,
    end: str = "l",
) -> None:
    """Draw text halfway down the box, wrapped and made smaller until it fits, as on paper."""
    give_way()
    left, top, width, height = box
    fitted = fit(text, width, height, size, bold=bold)
    face = _face(fitted.size, bold=bold)
    for index, line in enumerate(fitted.lines):
        middle = top + (height - fitted.height) / 2 + (index + 0.5) * fitted.size * LEADING
        pen.text((left + width * (end == "r"), middle), line, color, face, anchor=f"{end}m")


@lru_cache(16)
def _face(size: float, *, bold: bool) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(font(bold=bold).face.filename, size)
