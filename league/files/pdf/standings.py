"""An event's standings, for the notice board."""

from league.files.exports import summary
from league.files.exports.downloads import Pdf
from league.files.pdf import labels
from league.files.pdf.pages import Pages
from league.files.pdf.tables import PrintedColumn, draw_table
from league.models import Club, Event
from league.queries.standings.event import StandingsRow, standings


def standings_pdf(event: Event, paper: Club.Paper) -> Pdf:
    built = standings(event)
    pages = Pages(f"{event.name}: standings", paper)
    pages.heading(event.name, labels.dotted([summary.heading(built), labels.when(event.date), event.place]))
    if not built.rows:
        pages.paragraph("Nobody has been entered yet. Print this again once the director has done that.")
        return pages.finish()
    parts = [(table.title, table.rows) for table in built.tables] if len(built.tables) > 1 else []
    for title, rows in [("Overall", built.rows), *parts]:
        if parts:
            pages.subheading(title)
        _draw_rows(pages, event, rows, title)
    pages.paragraph(summary.ranked_by(event, built), 11)
    return pages.finish()


def _draw_rows(pages: Pages, event: Event, rows: list[StandingsRow], title: str) -> None:
    drawn = any(row.draws for row in rows)
    columns = [
        PrintedColumn("Place", 1, "center", bold=True),
        PrintedColumn("Team" if event.of_teams else "Player", 4, bold=True),
        PrintedColumn("Played", 1.1, "right"),
        PrintedColumn("Won–lost–drawn" if drawn else "Won–lost", 2.1 if drawn else 1.5, "right"),
        *(PrintedColumn(name, 1.15, "right") for name in ("For", "Against", "Diff.")),
        PrintedColumn("Note", 3),
    ]
    cells = [
        [
            summary.place_label(row),
            row.name,
            str(row.played),
            summary.record_label(row),
            str(row.scored),
            str(row.conceded),
            f"{row.diff:+d}" if row.diff else "0",
            labels.dotted([row.note_in_full, "Left" if row.withdrawn else ""]),
        ]
        for row in rows
    ]
    width = None if any(line[-1] for line in cells) else -1
    draw_table(pages, columns[:width], [line[:width] for line in cells], size=13, continued=title)
