"""Standings in words, to paste into a message."""

from league.files.exports.reports import Report, ReportRow
from league.files.pdf import labels


def summary_text(report: Report) -> str:
    """The standings as a group message, which has no fixed-width type and so no columns."""
    opening = filter(None, [report.title, labels.dotted([report.when, report.where])])
    return "\n".join([*opening, "", report.state, *map(_line, report.rows), "", report.footnote, ""])


def _line(row: ReportRow) -> str:
    place = f"{row.place_text}." if row.place else ""
    told = (f"won {row.wins}", f"tied {row.draws}" if row.draws else "", f"lost {row.losses}", row.in_words)
    return f"{place} {row.name}: {', '.join(filter(None, told)) if row.played else 'no games'}".lstrip()
