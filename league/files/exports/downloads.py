"""Files to hand out, and tables written as CSV or xlsx so that no spreadsheet runs their text."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from io import StringIO
from itertools import chain

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.errors import Refused
from league.files.exports.workbook import Cell as Cell
from league.files.exports.workbook import workbook_bytes
from league.hosting.serving.priority import give_way
from league.models import Club

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html; charset=utf-8",
    "ics": "text/calendar; charset=utf-8",
    "pdf": "application/pdf",
    "png": "image/png",
    "txt": "text/plain; charset=utf-8",
}
# The table reader takes one leading apostrophe off such text, so text that has its own gets another.
_LIKE_FORMULA = re.compile(r"'*[=+\-@]")
# A workbook marks a cell as text, and needs the apostrophe only where the reader would take something off.
_LIKE_GUARDED = re.compile(r"""'+[=+\-@]|="[^"]*"$""")
_CONTROL = re.compile("[\x00-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Download:
    title: str
    suffix: str
    content: bytes

    def response(self) -> HttpResponse:
        name = f"{slugify(self.title, allow_unicode=True)[:120] or 'seven-marks'}.{self.suffix}"
        disposition = content_disposition_header(self.suffix in ("csv", "xlsx", "html"), name) or ""
        headers = {"Content-Disposition": disposition, "Cache-Control": "no-cache, private"}
        return HttpResponse(self.content, content_type=MEDIA_TYPES[self.suffix], headers=headers)


@dataclass(frozen=True)
class Spreadsheet:
    title: str
    columns: Sequence[str]
    rows: Sequence[Mapping[str, Cell]]

    def as_csv(self) -> Download:
        """The table as CSV, with the byte order mark without which Excel mangles accents."""
        text = StringIO()
        writer = csv.writer(text)
        writer.writerow(_guarded(_LIKE_FORMULA, name) for name in self.columns)
        writer.writerows(self._grid(_LIKE_FORMULA))
        return Download(self.title, "csv", text.getvalue().encode("utf-8-sig"))

    def as_xlsx(self) -> Download:
        headings = [_guarded(_LIKE_GUARDED, name) or "" for name in self.columns]
        return Download(self.title, "xlsx", workbook_bytes(headings, list(self._grid(_LIKE_GUARDED))))

    def saved_as(self, suffix: str) -> Download:
        return self.as_xlsx() if suffix == "xlsx" else self.as_csv()

    def _grid(self, risky: re.Pattern[str]) -> Iterator[list[Cell]]:
        values = set(chain.from_iterable(row.values() for row in self.rows))  # Most cells are repeats.
        guarded: dict[Cell, Cell] = {one: _guarded(risky, one) for one in values if isinstance(one, str)}
        for row in self.rows:
            give_way()
            cells = list(map(row.get, self.columns))
            yield list(map(guarded.get, cells, cells))


def _guarded(risky: re.Pattern[str], cell: str) -> str | None:
    text = _CONTROL.sub("", cell).strip()
    return f"'{text}" if risky.match(text) else text or None


@dataclass(frozen=True)
class Pdf(Download):
    suffix: str = field(default="pdf", init=False)


def paper_size(asked: str | None = None) -> Club.Paper:
    """The size that `?paper=` names, or else the club's."""
    name = (asked or Club.load().paper).lower()
    if name not in Club.Paper.values:
        raise Refused(f"“{name[:30]}” is not a paper size. Choose letter or a4.", field="paper")
    return Club.Paper(name)
