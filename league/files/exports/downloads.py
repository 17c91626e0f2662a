"""Files to hand out, and tables written as CSV or xlsx so that no spreadsheet runs their text."""

import csv
import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO, StringIO

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from league.errors import Refused
from league.models import Club

Cell = str | int | float | datetime.date | None

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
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
        disposition = content_disposition_header(self.suffix in ("csv", "xlsx"), name) or ""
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
        writer.writerows([_guarded(cell, _LIKE_FORMULA) for cell in row] for row in self._grid())
        return Download(self.title, "csv", text.getvalue().encode("utf-8-sig"))

    def as_xlsx(self) -> Download:
        from openpyxl import Workbook
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.styles import Font
        from openpyxl.utils import get_column_letter

        workbook = Workbook(write_only=True)
        tab = workbook.create_sheet("Seven Marks")
        tab.freeze_panes = "A2"
        grid = [[_guarded(cell, _LIKE_GUARDED) for cell in row] for row in self._grid()]
        for number, column in enumerate(zip(*grid, strict=True), 1):
            widest = max(len(str(cell or "")) for cell in column)
            tab.column_dimensions[get_column_letter(number)].width = min(widest, 40) + 3

        def as_text(text: str, *, heading: bool) -> object:
            cell = WriteOnlyCell(tab, text)
            cell.data_type, cell.quotePrefix = "s", not heading
            if heading:
                cell.font = Font(name="Calibri", size=11, bold=True)
            return cell

        tab.append([as_text(name, heading=True) for name in self.columns])
        for row in grid[1:]:
            tab.append(
                [
                    as_text(cell, heading=False) if isinstance(cell, str) and cell[0] in "=+-@#" else cell
                    for cell in row
                ]
            )
        file = BytesIO()
        workbook.save(file)
        return Download(self.title, "xlsx", file.getvalue())

    def saved_as(self, suffix: str) -> Download:
        return self.as_xlsx() if suffix == "xlsx" else self.as_csv()

    def _grid(self) -> Iterable[Sequence[Cell]]:
        yield self.columns
        for row in self.rows:
            yield [row.get(name) for name in self.columns]


def _guarded(cell: Cell, risky: re.Pattern[str]) -> Cell:
    if not isinstance(cell, str):
        return cell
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
