"""An event's standings in words: the parts that the PDF and the picture share, and a summary to paste."""

from league.files.exports.downloads import Download
from league.files.pdf import labels
from league.models import Event
from league.queries.standings.event import Standings, StandingsRow, standings


def heading(built: Standings) -> str:
    return "Final standings" if built.finished else "Standings so far"


def place_label(row: StandingsRow) -> str:
    """A row's place as printed. Nobody has one before they have played."""
    return f"{row.place}{'=' if row.shared else ''}" if row.played or not row.shared else ""


def record_label(row: StandingsRow) -> str:
    return f"{row.wins}–{row.losses}" + (f"–{row.draws}" if row.draws else "")


def ranked_by(event: Event, built: Standings) -> str:
    if all(table.is_bracket for table in built.tables):
        return "Places follow the bracket."
    staged = len({one.stage for one in built.tables}) > 1
    later = " The later stages decide the places that they took." if staged else ""
    cap = f" One game counts {event.cap} at most." if event.cap else ""
    return f"Ranked by {', then '.join(event.order_in_words)}.{cap}{later}"


def summary_text(event: Event) -> str:
    """The standings as a group message, which has no fixed-width type and so no columns."""
    built = standings(event)
    lines = [event.name, labels.dotted([labels.when(event.date), event.place]), "", heading(built)]
    for row in built.rows:
        place = place_label(row) + ("" if row.shared else ".")
        record = f"won {row.wins}, " + (f"drew {row.draws}, " if row.draws else "") + f"lost {row.losses}"
        figures = f"{record}, {event.rules.unit} {row.scored}–{row.conceded}" if row.played else "no games"
        lines.append(f"{place} {row.name}: {figures}".lstrip())
    return "\n".join(
        [*lines, "", ranked_by(event, built) if built.rows else "Nobody has been entered yet.", ""]
    )


def summary_file(event: Event) -> Download:
    """The summary as a text file, with a byte order mark to give its encoding."""
    return Download(f"{event.slug} standings", "txt", summary_text(event).encode("utf-8-sig"))
