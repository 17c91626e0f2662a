"""Words in a table's cells."""

from datetime import date

from league.errors import Unreadable
from league.files import cells
from league.files.cells import _fault as cell_fault
from league.files.cells import day_comes_first, whole_number
from league.files.tables import Row
from scoring import is_blank

__all__ = [
    "AmbiguousDate",
    "calendar_date",
    "cell_fault",
    "day_comes_first",
    "filled",
    "whole_number",
    "yes_or_no",
]

_YES = ("yes", "y", "true", "1", "x", "active")
_NO = ("no", "n", "false", "0", "inactive")


class AmbiguousDate(Unreadable):
    """It reads one way with the day first, and another with the month first."""


def calendar_date(row: Row, column: str, *, day_first: bool | None = None) -> date:
    try:
        return cells.calendar_date(row, column, day_first=day_first)
    except Unreadable as fault:
        if "which could be" in fault.message:
            raise AmbiguousDate(fault.message) from None
        raise


def filled(row: Row, column: str) -> str:
    """A cell's text. A dash, or a column that the table lacks, is empty."""
    text = row.cells.get(column, "")
    return "" if not text or is_blank(text) else text


def yes_or_no(row: Row, column: str) -> bool | None:
    text = row.cells.get(column, "").casefold()
    return True if text in _YES else False if text in _NO else None
