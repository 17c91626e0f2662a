"""How each tab of a file is laid out: where its rows start, and which column is which."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from league.files.tables import cross_tables
from league.files.tables.cells import tidy
from league.files.tables.delimited import Record
from league.files.tables.headers import Headings
from league.files.tables.tabs import Tab

TEXT, NUMBER, BOTH_SCORES, DATE, EMAIL, PHONE = "text", "number", "both scores", "date", "email", "phone"
_SHAPES = {
    NUMBER: re.compile(r"\d{1,4}(?:\.0)?"),
    BOTH_SCORES: re.compile(r"\d{1,3} ?[-–—:] ?\d{1,3}(?: \D*)?"),
    DATE: re.compile(r"\d{1,4}[-/.]\w{1,3}[-/.]\d{2}(?:\d\d)?(?:[ T].*)?|(?:\w+,? ){2,3}(?:19|20)\d\d"),
    EMAIL: re.compile(r"[^@ ]+@.+"),
    PHONE: re.compile(r"[-+(). 0-9]{7,20}"),
}


@dataclass
class TableLayout:
    tab: Tab
    first_line: int  # Of the rows to read. Those above it are titles and headings.
    headings: list[str]  # Empty where no row names the columns.
    columns: list[str]  # What each is read as, or "" for one that is left out.
    left_out: str = ""  # Why the whole tab is not read.
    given: dict[str, str] = field(default_factory=dict)  # Cells that every row has, such as the tab's date.

    @property
    def above(self) -> list[Record]:
        return [record for record in self.tab.top if record[0] < self.first_line]

    @property
    def first_rows(self) -> list[Record]:
        return [record for record in self.tab.top if record[0] >= self.first_line]

    def shapes(self) -> list[str]:
        """What most of each column's first cells look like, or "" for a column that has none."""
        counts: list[Counter[str]] = [Counter() for _ in self.columns]
        for _, cells in self.first_rows:
            for count, cell in zip(counts, cells, strict=False):
                count.update(filter(None, [_shape(cell)]))
        return [count.most_common(1)[0][0] if count else "" for count in counts]

    def doubled(self) -> str:
        """A sentence on the first column that two headings name, if there is one."""
        for place, name in enumerate(self.columns):
            if name not in ("", cross_tables.AGAINST) and name in self.columns[:place]:
                first, second = self.heading(self.columns.index(name)), self.heading(place)
                return f"Line {self.above[-1][0]} has the column “{name}” twice, as {first} and {second}."
        return ""

    def heading(self, place: int) -> str:
        """A column as a message names it."""
        written = tidy(self.headings[place])[:40] if place < len(self.headings) else ""
        return f"“{written}”" if written else f"column {place + 1}"


def guess_layouts(tabs: Sequence[Tab], headings: Headings) -> list[TableLayout]:
    """Each tab's likeliest layout. A tab that does not seem to hold such a table is left out."""
    layouts = [guess_layout(tab, headings) for tab in tabs]
    most = max((headings.fit(one.columns)[1] for one in layouts if not one.tab.hidden), default=0)
    lender = None
    for index, layout in enumerate(layouts):
        whole, known = headings.fit(layout.columns)
        # One familiar word on a tab of notes does not make it a table.
        plain = known >= min(2, most) or known == sum(bool(cell.strip()) for cell in layout.headings)
        if layout.tab.hidden:
            layout.left_out = "It is hidden in the workbook."
        elif whole and plain:
            lender = layout
        elif lender and continues(layout, lender):
            layouts[index] = replace(layout, columns=list(lender.columns))
        else:
            layout.left_out = "It does not seem to have the columns that are needed."
    return layouts


def guess_layout(tab: Tab, headings: Headings) -> TableLayout:
    """Take the first of the best-fitting rows near the top for the headings."""
    line, cells = max(tab.top, key=lambda record: headings.fit(headings.columns_of(record[1])))
    columns = headings.columns_of(cells)
    if not headings.lacking(columns):
        return TableLayout(tab, line + 1, cells, columns)
    if not headings.lacking(cross_tables.COLUMNS) and (found := cross_tables.find(tab.top)):
        (line, cells), columns = found
        return TableLayout(tab, line + 1, cells, columns)
    # Titles are narrower than the table, and headings are words.
    widths = [sum(bool(cell.strip()) for cell in cells) for _, cells in tab.top]
    at = next(index for index, width in enumerate(widths) if 2 * width > max(widths))
    line, cells = tab.top[at]
    below = {_shape(cell) for _, row in tab.top[at + 1 :] for cell in row}
    words = {_shape(cell) for cell in cells} <= {TEXT, ""}
    headed = words and (any(headings.columns_of(cells)) or not below <= {TEXT, ""})
    return starting_at(tab, line + headed, headings)


def starting_at(tab: Tab, first_line: int, headings: Headings) -> TableLayout:
    """The layout of a tab whose rows start at this line. The row above has the headings, unless a title."""
    layout = TableLayout(tab, first_line, [], [])
    width = max((len(cells) for _, cells in layout.first_rows), default=1)
    above = layout.above[-1][1] if layout.above else []
    if sum(bool(cell.strip()) for cell in above) >= min(2, width):
        layout.headings = above
    layout.columns = headings.columns_of(layout.headings) or [""] * width
    return layout


def continues(layout: TableLayout, earlier: TableLayout) -> bool:
    """Whether a tab with no headings goes on from an earlier one, as its dates and numbers show."""
    pairs = zip(
        earlier.columns, earlier.shapes(), replace(layout, columns=earlier.columns).shapes(), strict=True
    )
    seen = [(theirs, ours) for column, theirs, ours in pairs if column and theirs and ours]
    alike = all(theirs == ours for theirs, ours in seen) and any(ours != TEXT for _, ours in seen)
    return alike and not layout.headings


def _shape(cell: str) -> str:
    text = tidy(cell[:100])
    return next((shape for shape, pattern in _SHAPES.items() if pattern.fullmatch(text)), text and TEXT)
