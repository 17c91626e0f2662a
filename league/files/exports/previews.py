"""The pictures that a shared link shows: of a story, and of a flyer."""

from io import BytesIO

from league.errors import Refused
from league.files.exports.downloads import Download
from league.files.exports.picture import BRASS, CARD, FELT, INK, PAPER, QUIET, png_bytes, write
from league.files.pdf import labels
from league.files.pdf.flyer import flyer_facts
from league.models import Club, Event
from league.queries.club.front_page import logo_png
from league.queries.stories.story import opening

WIDTH, HEIGHT = 1200, 630  # What messengers and Facebook ask for.
_MARGIN, _BANNER, _BADGE = 56, 330, 200
_ACROSS = WIDTH - 2 * _MARGIN
# The pips of the four-deuce, as steps from the middle of each half.
_PIPS = ((-1, -1), (1, -1), (-1, 1), (1, 1)), ((1, -1), (-1, 1))


def story_picture(event: Event, week: int | None = None) -> Download:
    """Draw a story's headline and first sentences. Refuse an event that has no story yet."""
    if (story := opening(event, week)) is None:
        raise Refused(f"{event} has no story until it is finished.")
    foot = labels.dotted([event.name, story.dateline])
    return Download(f"{event.slug} story", "png", _card(story.headline, [story.summary], foot))


def flyer_picture(event: Event) -> Download:
    facts = flyer_facts(event)
    body = [facts.pop(name) for name in ("When", "Where") if name in facts]
    foot = labels.dotted([f"{name}: {words}" for name, words in facts.items()])
    return Download(f"{event.slug} flyer", "png", _card(event.name, body, foot))


def logo_file(tag: str) -> Download:
    """Return the club's logo. `tag` is its digest, by which the file is cached."""
    return Download("logo", "png", logo_png())


def _card(headline: str, body: list[str], foot: str) -> bytes:
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, WIDTH, _BANNER), FELT)
    pen.rectangle((0, _BANNER - 10, WIDTH, _BANNER), BRASS)
    left, top, beside = WIDTH - _MARGIN - _BADGE, 60, _ACROSS - _BADGE - 30
    if logo := logo_png():
        pen.rounded_rectangle((left, top, left + _BADGE, top + _BADGE), 18, CARD)
        with Image.open(BytesIO(logo)) as stored:
            badge = stored.convert("RGBA")
        badge.thumbnail((_BADGE - 24, _BADGE - 24))
        image.paste(badge, (left + (_BADGE - badge.width) // 2, top + (_BADGE - badge.height) // 2), badge)
    else:
        half, middle = _BADGE // 2, top + _BADGE // 2
        pen.rounded_rectangle((left, middle - half // 2, left + _BADGE, middle + half // 2), 12, CARD)
        pen.line((left + half, middle - 40, left + half, middle + 40), INK, 3)
        for index, pips in enumerate(_PIPS):
            for across, down in pips:
                pen.circle((left + half * index + half // 2 + 24 * across, middle + 24 * down), 10, INK)
    write(pen, Club.load().name, (_MARGIN, 36, beside, 54), 38, BRASS, bold=True)
    write(pen, headline, (_MARGIN, 96, beside, 200), 84, CARD, bold=True)
    height = 196 // len(body)
    for index, words in enumerate(body):
        write(pen, words, (_MARGIN, _BANNER + 20 + index * height, _ACROSS, height), 48, INK)
    write(pen, foot, (_MARGIN, HEIGHT - 80, _ACROSS, 56), 30, QUIET)
    return png_bytes(image)
