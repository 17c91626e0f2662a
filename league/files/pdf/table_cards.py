"""A card for each table, two to a page. Its QR code opens whichever match is there at the time."""

from collections.abc import Mapping

from league.files.exports.downloads import Pdf
from league.files.pdf.pages import SOFT, Box, Pages
from league.models import Club

_GAP = 24
_CODE = 170


def table_cards_pdf(event: str, links: Mapping[int, str], paper: Club.Paper) -> Pdf:
    """A card for each table. `links` has each table's address, by its number."""
    pages = Pages(f"{event}: table cards", paper, numbered=False)
    for table, link in links.items():
        _draw_card(pages, pages.take((pages.body.height - _GAP) / 2, gap=_GAP), event, table, link)
    return pages.finish()


def _draw_card(pages: Pages, card: Box, event: str, table: int, link: str) -> None:
    """Draw a card as a domino: the number on one end, and the code on the other."""
    pages.frame(card, weight=3, radius=22)
    left, right = card.columns(1, 1)
    pages.line((left.right, card.top + 24), (left.right, card.bottom - 24), weight=2)

    word, number, name = left.inset(20, 24).rows(2, 8, 2)
    pages.text(word, "Table", 36, bold=True, align="center")
    pages.text(number, str(table), 160, bold=True, align="center")
    pages.text(name, event, 16, align="center", ink=SOFT)

    title, code, words = right.inset(20, 24).rows(2, 8, 2)
    pages.text(title, "Keep score by phone", 22, bold=True, align="center")
    middle = code.inset((code.width - _CODE) / 2, (code.height - _CODE) / 2)
    pages.qr_code(middle, link)
    pages.text(
        words,
        "Point your camera here. Leave this card on the table until the end.",
        14,
        align="center",
        ink=SOFT,
    )
