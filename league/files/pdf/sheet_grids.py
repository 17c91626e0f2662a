"""The ruled part of a score sheet, with a row for each hand."""

from typing import NamedTuple

from league.files.pdf.pages import SOFT, Box, Pages
from scoring import Rules, Scoring

_HEADINGS = 30.0
_USUAL_ROWS, _MAX_ROWS = 16, 24


class _Column(NamedTuple):
    heading: str
    hint: str
    share: float


def draw_grid(pages: Pages, box: Box, rules: Rules, sides: int, first_shaker: int | None) -> None:
    columns = _draw_game_columns(sides) if rules.is_draw_game else _texas_columns(rules)
    head, body = box.rows(_HEADINGS, box.height - _HEADINGS)
    rows = body.rows(*[1] * _row_count(rules))
    pages.stamp(f"grid{sides}", lambda: _rule(pages, box, head, rows, columns, sides))
    if first_shaker is not None:
        cell = rows[0].columns(*(column.share for column in columns))[1]
        pages.text(cell, str(first_shaker + 1), 15, bold=True, align="center")


def _rule(pages: Pages, box: Box, head: Box, rows: list[Box], columns: list[_Column], sides: int) -> None:
    shares = [column.share for column in columns]
    pages.shade(head)
    for index, (column, cell) in enumerate(zip(columns, head.columns(*shares), strict=True)):
        heading, hint = cell.inset(2, 2).rows(3, 2)
        pages.text(heading, column.heading, 12, bold=True, align="center")
        pages.text(hint, column.hint, 8.5, align="center", ink=SOFT)
        if index:
            starts_totals = index == len(columns) - sides
            pages.line((cell.left, box.top), (cell.left, box.bottom), weight=1.6 if starts_totals else 0.5)
    for number, row in enumerate(rows, 1):
        pages.line((row.left, row.top), (row.right, row.top), weight=0.5)
        pages.text(row.columns(*shares)[0], str(number), 12, align="center", ink=SOFT)
    pages.frame(box, weight=1.2)


def _row_count(rules: Rules) -> int:
    """Rows for the longest game at a mark a hand, and for a few hands that are passed out."""
    if rules.scoring is not Scoring.MARKS:
        return 20
    return min(max(2 * rules.target + (6 if rules.win_by_two else 2), _USUAL_ROWS), _MAX_ROWS)


def _texas_columns(rules: Rules) -> list[_Column]:
    return [
        _Column("Hand", "", 0.7),
        _Column("Shaker", "seat 1–4", 1),
        _Column("Bidder", "seat 1–4", 1),
        _Column("Bid", "" if rules.forced_bid else "or “pass”", 1.1),
        _Column("Trump", "", 1.3),
        _Column("Made/Set", "M or S", 1.2),
        _Column("Took", "bidders’ points" if rules.scoring is Scoring.POINTS else "if counted", 1.15),
        _Column("NS", "total so far", 1.15),
        _Column("EW", "total so far", 1.15),
    ]


def _draw_game_columns(players: int) -> list[_Column]:
    seats = range(1, players + 1)
    return [
        _Column("Hand", "", 0.75),
        _Column("Out", "seat, or B if blocked", 1.6),
        *(_Column(f"Left {seat}", "pips", 1) for seat in seats),
        *(_Column(f"Total {seat}", "so far", 1) for seat in seats),
    ]
