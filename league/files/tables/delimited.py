"""Split text into records: CSV with any usual separator, or cells pasted from a spreadsheet."""

import csv
import re
from collections.abc import Iterator

from league.errors import Unreadable
from league.files.tables import limits

Record = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""

# Tab is first so that it wins a tie: a list of one column may then hold "Smith, Ruth".
_SEPARATORS = "\t,;|"
_DECLARATION = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")


def separators(text: str) -> str:
    """The separators worth trying. Excel's `sep=;` line settles it."""
    declared = _DECLARATION.match(text)
    return declared[1] if declared else _SEPARATORS


def records(text: str, separator: str) -> Iterator[Record]:
    start = 1
    length = 0

    def lines() -> Iterator[str]:
        nonlocal length
        for line in _LINE.finditer(text):
            length += line.end() - line.start()
            if length > limits.MAX_ROW_CHARACTERS:
                raise Unreadable(
                    f"Line {start} is longer than the limit of {limits.MAX_ROW_CHARACTERS:,} characters, "
                    "or has a quotation mark that is never closed."
                )
            yield line[0]
        if length:
            raise _unclosed_quote(start)

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=separator != " ")
    for cells in reader:
        if reader.line_num > start and _swallowed_rows(cells, separator):
            raise _unclosed_quote(start)
        if len(cells) > limits.MAX_COLUMNS and any(cells[limits.MAX_COLUMNS :]):
            raise Unreadable(f"Line {start} has more columns than the limit of {limits.MAX_COLUMNS}.")
        yield start, cells
        start, length = reader.line_num + 1, 0


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """Two stray quotation marks make one cell of all the rows between them, separators and all."""
    for place, cell in enumerate(cells):
        first, *rest = cell.splitlines() or [""]
        if rest and cell.count(separator) >= max(len(cells) - 1, 1):
            completes_its_row = first.count(separator) == len(cells) - 1 - place
            if completes_its_row or all(separator in line for line in rest):
                return True
    return False


def _unclosed_quote(line: int) -> Unreadable:
    return Unreadable(f"Line {line} has a quotation mark that is never closed.")
