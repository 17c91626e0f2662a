"""A page for each captain in a league: the team's link as a QR code, and its schedule."""

from collections.abc import Mapping

from django.utils.dateformat import format as format_date

from league.files.exports.downloads import Pdf
from league.files.pdf import labels
from league.files.pdf.pages import Pages
from league.files.pdf.tables import PrintedColumn, draw_table
from league.models import Club, Event
from league.models.live import Captain
from league.queries.live.captains import TeamMatch, schedules
from league.queries.visibility import published_matches

_CODE = 150
_USE = (
    "Point your phone’s camera at the code. It opens your team’s own page, where you report a score, "
    "agree to the other captain’s, or propose a new date. Whoever has this page can speak for your team."
)
_COLUMNS = (PrintedColumn("When", 3, bold=True), PrintedColumn("Against", 4), PrintedColumn("Where", 5))


def captain_letters_pdf(event: Event, addresses: Mapping[Captain, str], paper: Club.Paper) -> Pdf:
    pages = Pages(f"{event.name}: captains", paper, numbered=False)
    matches = schedules(event, published_matches(event))
    for captain, address in addresses.items():
        pages.new_page()
        pages.heading(str(captain.entrant), f"For the captain · {event.name}")
        strip = pages.take(_CODE, gap=12)
        pages.qr_code(strip._replace(width=_CODE), address)
        pages.text(strip._replace(left=strip.left + _CODE + 20, width=strip.width - _CODE - 20), _USE, 16)
        pages.paragraph(address)
        pages.y += 10
        draw_table(pages, _COLUMNS, map(_row, matches[captain.entrant_id]), size=13, lines=3)
    if not addresses:
        pages.paragraph("No team is entered yet. Print this again once the teams are in.")
    return pages.finish()


def _row(own: TeamMatch) -> list[str]:
    match = own.card.match
    where = labels.called_off_label(match) or ": ".join(filter(None, (own.place, own.address)))
    return [
        f"{match.round.title}, {format_date(match.day, 'M j')}",
        own.opponent.name if own.opponent else "Bye",
        where,
    ]
