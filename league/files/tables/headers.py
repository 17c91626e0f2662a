"""Find the row that names a table's columns, however the names are spelled."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice

from league.errors import Unreadable
from league.files.tables.delimited import Record
from scoring.words import listed

# How many rows with something in them may come before the header.
_TITLE_ROWS = 50
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MAX_HEADING_LENGTH = 80


@dataclass(frozen=True)
class Column:
    """A column to look for. Case, accents, spaces and punctuation in its names do not matter."""

    name: str
    aliases: Sequence[str] = ()
    required: bool = False


@dataclass(frozen=True)
class Header:
    line: int
    cells: list[str]
    places: dict[str, list[int]]
    """Where each column was found. More than one place is a fault, raised by `positions`."""

    def positions(self) -> dict[str, int]:
        for name, places in self.places.items():
            if len(places) > 1:
                first, second = (self.cells[place].strip() for place in places[:2])
                raise Unreadable(
                    f"Line {self.line} has the column “{name}” twice, as “{first}” and “{second}”. "
                    "Remove or rename one of them."
                )
        return {name: places[0] for name, places in self.places.items()}


@dataclass(frozen=True)
class Reading:
    """One way to read a file: a tab of a workbook, or text split at one separator."""

    titles: list[list[str]]
    header: Header
    body: Iterator[Record]


class Headings:
    """Recognises the wanted columns."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        # A column's own name outranks an alias, so a table may have both "sheet" and "table".
        self._known = {_key(alias): (column.name, 1) for column in columns for alias in column.aliases}
        self._known |= {_key(column.name): (column.name, 0) for column in columns}
        self._known.pop("", None)

    def match(self, cell: str) -> tuple[str, int] | None:
        """The column that a cell names, and how loosely."""
        if len(cell) > _MAX_HEADING_LENGTH:
            return None
        if found := self._known.get(_key(cell)):
            return found
        if ("(" in cell or "[" in cell) and (found := self._known.get(_key(_REMARK.sub("", cell)))):
            return found[0], 2
        return None

    def header(self, line: int, cells: list[str]) -> Header:
        matches = [(place, *found) for place, cell in enumerate(cells) if (found := self.match(cell))]
        places: dict[str, list[int]] = {}
        for place, name, looseness in matches:
            if looseness == min(other for _, same, other in matches if same == name):
                places.setdefault(name, []).append(place)
        return Header(line, cells, places)

    def missing(self, header: Header) -> list[str]:
        return [
            column.name for column in self.columns if column.required and column.name not in header.places
        ]

    def fit(self, header: Header) -> tuple[bool, int]:
        return bool(header.places) and not self.missing(header), len(header.places)

    def find(self, records: Iterator[Record]) -> Reading | None:
        """Take the first of the best-fitting rows near the top as the header. None if there are no rows."""
        filled = (record for record in records if "".join(record[1]).strip())
        top = list(islice(filled, _TITLE_ROWS + 1))
        if not top:
            return None
        headers = [self.header(*record) for record in top]
        best = max(range(len(top)), key=lambda index: self.fit(headers[index]))
        return Reading([cells for _, cells in top[:best]], headers[best], chain(top[best + 1 :], filled))

    def check(self, header: Header) -> None:
        missing = self.missing(header)
        seen = ", ".join(filter(None, (" ".join(cell.split()) for cell in header.cells)))
        seen = seen if len(seen) <= 120 else f"{seen[:120]}…"
        if not header.places:
            wanted = _listed(missing or [column.name for column in self.columns])
            raise Unreadable(
                f"No row names the columns. Put a row with {wanted} above the data. "
                f"Line {header.line} has: {seen}"
            )
        if missing:
            subject = "column {} is" if len(missing) == 1 else "columns {} are"
            raise Unreadable(
                f"The {subject.format(_listed(missing))} missing. Line {header.line} has: {seen}"
            )


@lru_cache(maxsize=4096)
def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading).casefold()))


def _listed(names: Sequence[str]) -> str:
    return listed((f"“{name}”" for name in names), "and")
