"""Read the tabs of an xlsx or ods workbook as records of text."""

import datetime
import zipfile
import zlib
from collections.abc import Iterator
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from league.errors import Unreadable
from league.files.tables.delimited import Record
from league.files.tables.workbook_guard import measured_copy

# zipfile raises RuntimeError for a password; the rest are what a cut-off or mangled file can raise.
_DAMAGE = (
    CalamineError,
    EOFError,
    ExpatError,
    LookupError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
)


def tabs(data: bytes) -> Iterator[tuple[str, Iterator[Record]]]:
    """The name and records of each tab that a person can see."""
    try:
        workbook = CalamineWorkbook.from_filelike(measured_copy(data))
        for tab in workbook.sheets_metadata:
            if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible:
                yield tab.name, _records(workbook.get_sheet_by_name(tab.name))
    except _DAMAGE as error:
        raise Unreadable(
            "This is not an xlsx or ods workbook, or it is damaged. Save it again, or save it as CSV."
        ) from error


def _records(tab: CalamineSheet) -> Iterator[Record]:
    if tab.start is None:
        return
    first_column = tab.start[1]
    # A label merged down several rows belongs to each of them.
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in tab.merged_cell_ranges or ():
        merged.setdefault(top, []).append((left - first_column, bottom))
    carried: dict[int, tuple[str, int]] = {}

    for index, values in enumerate(tab.iter_rows()):
        cells = [value if isinstance(value, str) else _as_text(value) for value in values]
        for column, bottom in merged.get(index, ()):
            if 0 <= column < len(cells):
                carried[column] = cells[column], bottom
        for column, (text, bottom) in carried.items():
            if index <= bottom:
                cells[column] = text
        yield index + 1, cells


def _as_text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # As a spreadsheet shows it: 7, not 7.0 or 6.999999999999999.
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case _:
            return str(value)
