"""Every file that an event can be taken away as, for the pages and the API to route to alike."""

from league.files.exports.downloads import Download
from league.files.exports.spreadsheets import TABLES
from league.files.exports.standings_files import STANDINGS_SUFFIXES, standings_file
from league.files.exports.winners import winners_picture
from league.models import Event

# What each is of, and its suffix.
EVENT_FILES = (
    *(("standings", suffix) for suffix in STANDINGS_SUFFIXES),
    *((table, suffix) for table in ("schedule", "hands") for suffix in ("csv", "xlsx")),
    ("winners", "png"),
)


def event_file(event: Event, table: str, suffix: str, paper: str | None = None) -> Download:
    match table:
        case "standings":
            return standings_file(event, suffix, paper)
        case "winners":
            return winners_picture(event)
        case _:
            return TABLES[table](event).saved_as(suffix)
