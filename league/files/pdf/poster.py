"""The poster for the door, which brings a phone to the club's front page."""

from league.files.exports.downloads import Pdf
from league.files.pdf.pages import SOFT, Box, Pages
from league.models import Club

_CODE = 290


def poster_pdf(club: str, site: str, paper: Club.Paper) -> Pdf:
    pages = Pages(f"{club}: poster", paper, numbered=False)
    pages.text(pages.take(40), club, 28, align="center", ink=SOFT)
    pages.text(pages.take(84, gap=22), "Where do I sit?", 68, bold=True, align="center")
    strip = pages.take(_CODE, gap=22)
    pages.qr_code(Box(strip.left + (strip.width - _CODE) / 2, strip.top, _CODE, _CODE), f"{site}/")
    pages.text(pages.take(40, gap=18), site, 30, bold=True, align="center")

    steps = ["Point your phone’s camera at the square.", "Tap “Where do I sit?”, then your name."]
    if site.startswith("http://"):
        steps.insert(0, "Join the Wi-Fi: ______________________")
    for number, step in enumerate(steps, 1):
        mark, words = pages.take(38, gap=8).inset(30).columns(38, 420, gap=14)
        pages.frame(mark, weight=1.6, radius=6)
        pages.text(mark, str(number), 24, bold=True, align="center")
        pages.text(words, step, 22)
    pages.text(
        pages.take(34),
        "No app and no account. The desk and the wall show it all too.",
        15,
        align="center",
        ink=SOFT,
    )
    return pages.finish()
