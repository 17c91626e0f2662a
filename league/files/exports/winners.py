"""An event's winners as a picture."""

from django.contrib.humanize.templatetags.humanize import ordinal

from league.errors import Refused
from league.files.exports.downloads import Download
from league.files.exports.picture import BRASS, CARD, FELT, INK, PAPER, QUIET, png_bytes, write
from league.files.pdf import labels
from league.models import Event
from league.queries.standings.winners import podiums

MAX_PICTURE_ROWS = 16  # Messengers shrink a taller picture until it cannot be read.
_WIDTH, _MARGIN, _BANNER, _HEADING, _ROW = 1080, 44, 190, 84, 120


def winners_picture(event: Event) -> Download:
    from PIL import Image, ImageDraw

    found = podiums(event)[:MAX_PICTURE_ROWS]
    if not found:
        raise Refused(f"{event} has no winners until it is finished.")
    shown = [(podium.title, podium.placings[: MAX_PICTURE_ROWS // len(found)]) for podium in found]
    height = _BANNER + _MARGIN + sum(_HEADING * bool(title) + _ROW * len(rows) for title, rows in shown)
    image, across = Image.new("RGB", (_WIDTH, height), PAPER), _WIDTH - 2 * _MARGIN
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, _WIDTH, _BANNER), FELT)
    write(pen, event.name, (_MARGIN, 24, across, 84), 64, CARD, bold=True)
    write(pen, labels.dotted(["Winners", labels.days_played(event)]), (_MARGIN, 110, across, 50), 36, BRASS)
    top = _BANNER
    for title, placings in shown:
        if title:
            write(pen, title, (_MARGIN, top + 10, across, _HEADING - 10), 44, FELT, bold=True)
            top += _HEADING
        for placing in placings:
            pen.rectangle((0, top + 4, _WIDTH, top + _ROW), BRASS if placing.place == 1 else CARD)
            write(pen, str(ordinal(placing.place)), (_MARGIN, top, 120, _ROW), 48, INK, bold=True)
            about = labels.dotted([" & ".join(placing.players), "Left" if placing.left else "", placing.note])
            write(pen, placing.name, (180, top + 10, 620, 62 if about else 104), 48, INK, bold=True)
            write(pen, about, (180, top + 70, 620, 46), 32, QUIET)
            prize = f"${placing.prize:,}" if placing.prize else ""
            write(pen, prize, (810, top, _WIDTH - _MARGIN - 810, _ROW), 44, INK, end="r")
            top += _ROW
    return Download(f"{event.slug} winners", "png", png_bytes(image))
