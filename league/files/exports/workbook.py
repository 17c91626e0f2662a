"""A table as an xlsx workbook of one tab.

XlsxWriter takes ten microseconds a cell, and a table of hands is a few values repeated a million times. So it
writes a workbook with each value once, and its cells are then copied to their places.
"""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from io import BufferedWriter, BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from league.hosting.serving.priority import give_way

Cell = str | int | float | datetime.date | None

MAX_COLUMN_WIDTH = 40
_LIKE_FORMULA = ("=", "+", "-", "@", "#")
_PIECE = 64 * 1024  # Bytes that are compressed at a time.
_TAB = "xl/worksheets/sheet1.xml"
_TAB_PARTS = re.compile(r'(.*<dimension ref=")[^"]*(.*?</row>)(.*)(</sheetData>.*)', re.DOTALL)
_AFTER_ADDRESS = re.compile(r'<c r="\w+(".*?</c>)', re.DOTALL)


def workbook_bytes(headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bytes:
    """Return a workbook with a bold, frozen heading. Text stays text, even when its cell is edited."""
    from xlsxwriter.utility import xl_col_to_name

    columns = [dict.fromkeys(cells) for cells in zip(headings, *rows, strict=True)]
    values = [*{cell: None for column in columns for cell in column if cell is not None}]
    widths = [min(max(len(str(cell or "")) for cell in column), MAX_COLUMN_WIDTH) + 3 for column in columns]
    letters, file = [xl_col_to_name(column) for column in range(len(headings))], BytesIO()
    with ZipFile(_each_once(headings, widths, values)) as model, ZipFile(file, "w", ZIP_DEFLATED) as book:
        for name in model.namelist():
            if name != _TAB:
                book.writestr(name, model.read(name))
        _, start, heading, listed, end, _ = _TAB_PARTS.split(model.read(_TAB).decode())
        written: dict[Cell, str] = dict(zip(values, _AFTER_ADDRESS.findall(listed), strict=True))
        with BufferedWriter(book.open(_TAB, "w"), _PIECE) as tab:
            tab.write(f"{start}A1:{letters[-1]}{len(rows) + 1}{heading}".encode())
            tab.writelines(_rows(rows, letters, written))
            tab.write(end.encode())
    return file.getvalue()


def _each_once(headings: Sequence[str], widths: Sequence[int], values: Sequence[Cell]) -> BytesIO:
    """Return a workbook with the heading, and under it each of the values in turn."""
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        tab = book.add_worksheet("Seven Marks")
        bold, quoted = book.add_format({"bold": True}), book.add_format({"quote_prefix": True})
        tab.freeze_panes(1, 0)
        for column, (heading, width) in enumerate(zip(headings, widths, strict=True)):
            tab.set_column(column, column, width)
            tab.write_string(0, column, heading, bold)
        # Not `write`, which would make formulas and links of some text.
        for number, cell in enumerate(values):
            row, column = divmod(number + len(headings), len(headings))
            if isinstance(cell, str):
                tab.write_string(row, column, cell, quoted if cell.startswith(_LIKE_FORMULA) else None)
            elif isinstance(cell, datetime.date):
                tab.write_datetime(row, column, cell)
            else:
                tab.write_number(row, column, cell)
    return file


def _rows(
    rows: Sequence[Sequence[Cell]], letters: Sequence[str], written: Mapping[Cell, str]
) -> Iterator[bytes]:
    for number, row in enumerate(rows, 2):
        give_way()
        at = str(number)
        cells = [
            f'<c r="{x}{at}{written[cell]}' for x, cell in zip(letters, row, strict=True) if cell is not None
        ]
        yield f'<row r="{at}">{"".join(cells)}</row>'.encode()
