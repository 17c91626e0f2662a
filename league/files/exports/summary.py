"""An event's standings in words: the parts that the PDF and the picture share, and a summary to paste."""

from league.files.exports.downloads import Download
from league.files.pdf import labels
from league.models import Event
from league.queries.standings.event import Standings, StandingsRow, standings


def heading(built: Standings) -> str:
    return "Final standings" if built.finished else "Standings so far"


def place_label(row: StandingsRow) -> str:
    """Nobody has a place before they have played."""
    return f"{row.place}{'=' * row.shared}" if row.played or not row.shared else ""


def record_label(row: StandingsRow) -> str:
    return f"{row.wins}–{row.losses}" + f"–{row.draws}" * bool(row.draws)


def ranked_by(event: Event, built: Standings) -> str:
    if all(table.is_bracket for table in built.tables):
        return "Places follow the bracket."
    later = " The later stages decide the places that they took." * (
        len({one.stage for one in built.tables}) > 1
    )
    cap = f" One game counts {event.cap} at most." if event.cap else ""
    return f"Ranked by {', then '.join(event.order_in_words)}.{cap}{later}"


def summary_text(event: Event) -> str:
    """With no columns, since a group message has no fixed-width type."""
    built = standings(event)
    lines = [event.name, labels.dotted([labels.when(event.date), event.place]), "", heading(built)]
    for row in built.rows:
        place = place_label(row) + "." * (not row.shared)
        record = f"won {row.wins}, " + f"drew {row.draws}, " * bool(row.draws) + f"lost {row.losses}"
        figures = f"{record}, {event.rules.unit} {row.scored}–{row.conceded}" if row.played else "no games"
        lines.append(f"{place} {row.name}: {figures}".lstrip())
    return "\n".join(
        [*lines, "", ranked_by(event, built) if built.rows else "Nobody has been entered yet.", ""]
    )


def summary_file(event: Event) -> Download:
    """With a byte order mark, since nothing else gives the encoding of a file opened from a folder."""
    return Download(f"{event.slug} standings", "txt", summary_text(event).encode("utf-8-sig"))
