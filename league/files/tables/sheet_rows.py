"""Score sheets in a table: the columns, and which rows belong to which sheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from league.errors import Unreadable
from league.files.tables.cells import filled
from league.files.tables.reader import Column, FileRow, read_table
from scoring import DRAW_COLUMNS, TEXAS_COLUMNS, NotationError, Rules, Sheet, is_blank, read_number

SHEET = Column("sheet")
TOTALS = ("ns", "ew")
_FINAL = re.compile(r"(final( score)?|totals?):?", re.IGNORECASE)
_ALIASES = {
    "shaker": ("dealer", "shaken by", "dealt by"),
    "bids": ("auction", "all bids"),
    "bidder": ("declarer", "bid by", "high bidder"),
    "bid": ("high bid", "winning bid"),
    "trump": ("trumps",),
    "result": ("made or set", "made/set", "outcome"),
    "took": ("points taken", "taken"),
    "tricks": ("tricks taken",),
    "ns": ("north south", "ns total"),
    "ew": ("east west", "ew total"),
    "out": ("went out",),
}


@dataclass(frozen=True)
class FiledSheet:
    label: str
    sheet: Sheet
    lines: tuple[int, ...]
    """The line of the file that each row came from, and last that of the final score if there is one."""


def hand_columns(rules: Rules) -> list[Column]:
    names = DRAW_COLUMNS if rules.is_draw_game else TEXAS_COLUMNS
    return [Column(name, _ALIASES.get(name, ())) for name in names]


def read_sheets(data: bytes, rules: Rules, encoding: str = "") -> list[FiledSheet]:
    """The sheets of a file, in the order in which they first appear."""
    table = read_table(data, [SHEET, *hand_columns(rules)], encoding)
    if lacking := _lacking(table.columns, rules):
        raise Unreadable(lacking)
    sheets = _by_label(table.rows)
    if not sheets:
        raise Unreadable("There are no hands under the names of the columns.")
    return [filed_sheet(label, rows) for label, rows in sheets.items()]


def _lacking(columns: Sequence[str], rules: Rules) -> str | None:
    if rules.is_draw_game:
        if sum(column.startswith("left") for column in columns) < 2:
            return "The draw game needs the columns “left1” and “left2”. For Texas 42, choose other rules."
        return None
    finals_alone = {*columns} - {SHEET.name} == {*TOTALS}
    if not (finals_alone or "bid" in columns or "bids" in columns):
        return "The column “bid” is missing. For the draw game, choose the draw rules."
    return None


def _by_label(rows: Iterable[FileRow]) -> dict[str, list[FileRow]]:
    """Rows by their sheet. One with no label goes with the one above, as people write it only once."""
    sheets: dict[str, list[FileRow]] = {}
    label = ""
    for row in rows:
        if not all(map(is_blank, row.cells.values())):
            label = filled(row, SHEET.name) or label
            sheets.setdefault(label, []).append(row)
    return sheets


def filed_sheet(label: str, rows: Sequence[FileRow]) -> FiledSheet:
    """One game's rows as a sheet. A last row that has nothing but both totals is the final score."""
    known = (*TEXAS_COLUMNS, *DRAW_COLUMNS)
    hands = [{name: text for name, text in row.cells.items() if name in known} for row in rows]
    final = _final_score(hands[-1]) if hands else None
    sheet = Sheet(rows=tuple(hands[:-1] if final else hands), final=final)
    return FiledSheet(label, sheet, tuple(row.line for row in rows))


def _final_score(cells: dict[str, str]) -> tuple[int, ...] | None:
    written = {name for name, text in cells.items() if not (is_blank(text) or _FINAL.fullmatch(text))}
    if written != {*TOTALS}:
        return None
    try:
        return tuple(read_number(cells[name]) for name in TOTALS)
    except NotationError:
        return None  # Left as a row, where the check will name the cell.
