"""Every file that an event can be taken away as, for the pages and the API to route to alike."""

from league.files.exports.downloads import Download, paper_size
from league.files.exports.picture import standings_picture
from league.files.exports.spreadsheets import TABLES
from league.files.exports.summary import summary_file
from league.files.exports.winners import winners_picture
from league.files.pdf.standings import standings_pdf
from league.models import Event

# What each is of, and its suffix.
EVENT_FILES = (
    *((table, suffix) for table in TABLES for suffix in ("csv", "xlsx")),
    *(("standings", suffix) for suffix in ("pdf", "png", "txt")),
    ("winners", "png"),
)


def event_file(event: Event, table: str, suffix: str, paper: str | None = None) -> Download:
    match suffix:
        case "pdf":
            return standings_pdf(event, paper_size(paper))
        case "png":
            return winners_picture(event) if table == "winners" else standings_picture(event)
        case "txt":
            return summary_file(event)
        case _:
            return TABLES[table](event).saved_as(suffix)
