"""The rules on one page, to lay on each table."""

from league.files.exports.downloads import Pdf
from league.files.pdf.lettering import LEADING, wrap
from league.files.pdf.pages import FAINT, Pages
from league.models import Club
from scoring import Rules

_SHARES = (1, 4)


def rule_card_pdf(title: str, rules: Rules, paper: Club.Paper) -> Pdf:
    pages = Pages(f"{title}: rule card", paper, numbered=False)
    pages.heading(title, Club.load().name)
    card = rules.describe()
    width = pages.body.columns(*_SHARES)[1].width

    def heights(size: float) -> list[float]:
        return [(len(wrap(text, width, size)) * LEADING + 0.9) * size for _, text in card]

    size = next((size for size in range(16, 8, -1) if sum(heights(size)) <= pages.room), 8)
    for (heading, text), height in zip(card, heights(size), strict=True):
        strip = pages.take(height)
        left, right = strip.columns(*_SHARES)
        pages.text(left._replace(height=(LEADING + 0.9) * size), heading, size, bold=True)
        pages.text(right, text, size)
        pages.line((strip.left, strip.bottom), (strip.right, strip.bottom), ink=FAINT)
    return pages.finish()
