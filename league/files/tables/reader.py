"""The one reader of tables: CSV, TSV, pasted cells, xlsx and ods, as people really save them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from league.errors import Unreadable
from league.files.tables import delimited, limits
from league.files.tables.decoding import decode
from league.files.tables.headers import Column, Headings, Reading

__all__ = ["Column", "FileRow", "FileTable", "naming_file", "read_path", "read_table"]

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_EMPTY = "The file is empty."
_NOT_TEXT = "This is not a table of text. Save it from your spreadsheet as CSV, xlsx or ods."
_CHAT_FENCE = ["```"]  # Ends a table that was copied from a chat.

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
# How exports stop a spreadsheet from running text as a formula, or from dropping leading zeros.
_GUARDED = re.compile(r"""'('*[=+\-@].*)|="([^"]*)\"""")


@dataclass(frozen=True, slots=True)
class FileRow:
    line: int
    """The line of the file, or the row of the spreadsheet, counted from 1."""
    cells: dict[str, str]
    """Tidied text for each of the table's columns, by the column's own name."""


@dataclass(frozen=True)
class FileTable:
    columns: tuple[str, ...]
    rows: list[FileRow]


@contextmanager
def naming_file(path: object) -> Iterator[None]:
    """Start the message of any `Unreadable` with the file's name."""
    try:
        yield
    except Unreadable as error:
        raise Unreadable(f"{path}: {error}", field=error.field) from error


def read_path(path: str | Path) -> bytes:
    """A file's bytes, for `read_table`."""
    file = Path(path)
    try:
        if file.is_dir():
            raise Unreadable("This is a folder. Name a file inside it.")
        limits.check_bytes(file.stat().st_size)
        with file.open("rb") as stream:
            data = stream.read(limits.MAX_BYTES + 1)  # A pipe has no size to ask for.
    except FileNotFoundError:
        raise Unreadable("There is no such file.") from None
    except OSError as error:
        raise Unreadable(f"The file cannot be read ({error.strerror}).") from error
    limits.check_bytes(len(data))
    return data


def read_table(data: bytes, columns: Sequence[Column], encoding: str = "") -> FileTable:
    """Read the wanted columns, telling the format by content. A workbook has no use for `encoding`.

    Title rows, empty rows, repeated headers and unknown columns are passed over. A header with nothing
    under it gives a table with no rows.
    """
    limits.check_bytes(len(data))
    if data.startswith(_OLD_OFFICE):
        raise Unreadable("This is an old-style Office file, or has a password. Save it as plain xlsx or CSV.")
    if data.startswith(_ZIP):
        return _read_workbook(data, Headings(columns))
    limits.check_rows(max(data.count(b"\n"), data.count(b"\r")))
    return _read_text(decode(data, encoding, not_text=_NOT_TEXT), Headings(columns))


def _read_text(text: str, headings: Headings) -> FileTable:
    readings, faults = [], []
    for separator in delimited.separators(text):
        try:
            if reading := headings.find(delimited.records(text, separator)):
                readings.append(reading)
        except Unreadable as fault:
            faults.append(fault)
    # A fault under a wrong separator means nothing, so it counts only when no other separator fits.
    if faults and not any(headings.fit(reading.header)[0] for reading in readings):
        raise faults[0]
    if not readings:
        raise Unreadable(_EMPTY)
    return _table(max(readings, key=lambda reading: headings.fit(reading.header)), headings)


def _read_workbook(data: bytes, headings: Headings) -> FileTable:
    from league.files.tables.workbooks import tabs

    readings = {tab: reading for tab, records in tabs(data) if (reading := headings.find(records))}
    if not readings:
        raise Unreadable(_EMPTY)
    best = max(readings.values(), key=lambda reading: headings.fit(reading.header))
    headings.check(best.header)
    # One familiar word on a tab of notes does not make it a second table.
    enough = (True, min(2, len(best.header.places)))
    tables = {
        tab: _table(reading, headings)
        for tab, reading in readings.items()
        if headings.fit(reading.header) >= enough
    }
    filled = [tab for tab, table in tables.items() if table.rows]
    if len(filled) > 1:
        raise Unreadable(
            f"More than one tab has these columns, such as “{filled[0]}” and “{filled[1]}”. "
            "Put the rows you want on one tab, or save each tab as a file of its own."
        )
    return max(tables.values(), key=lambda table: len(table.rows))


def _table(reading: Reading, headings: Headings) -> FileTable:
    headings.check(reading.header)
    return FileTable(tuple(reading.header.positions()), list(_rows(reading, headings)))


def _rows(reading: Reading, headings: Headings) -> Iterator[FileRow]:
    header = reading.header
    positions = header.positions()
    tidy = cache(_tidy)  # Most cells repeat, so this saves both time and memory.
    for line, cells in reading.body:
        width = len(header.cells)
        # Pages joined into one file repeat their titles and header, perhaps in another order.
        if cells in reading.titles or cells == _CHAT_FENCE:
            continue
        if sum(1 for cell in cells if headings.match(cell)) >= len(positions):
            repeated = headings.header(line, cells)
            if repeated.places.keys() == positions.keys():
                header, positions = repeated, repeated.positions()
                continue
        if any(map(tidy, cells[width:])):
            raise Unreadable(
                f"Line {line} has {len(cells)} cells, but line {header.line} names only {width}. "
                "Put quotation marks round any text that has the separator in it."
            )
        values = {name: tidy(cells[place]) if place < len(cells) else "" for name, place in positions.items()}
        if any(values.values()):
            yield FileRow(line, values)


def _tidy(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())
    if guarded := _GUARDED.fullmatch(text):
        return guarded[1] or guarded[2].strip()
    return text
