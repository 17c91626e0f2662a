"""A file's tabs as the preview shows them: the guess at each, with the director's choices laid over it."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NotRequired, TypedDict

from league.errors import Refused, Unreadable
from league.files.tables import layouts as shapes
from league.files.tables.cells import FileRow, calendar_date, tidy
from league.files.tables.columns import SCORES, TEAMS
from league.files.tables.cross_tables import AGAINST
from league.files.tables.headers import Headings, signature
from league.files.tables.layouts import TableLayout, continues, guess_layouts, starting_at
from league.files.tables.reader import rows_of
from league.files.tables.sheet_rows import TOTALS
from league.files.tables.tabs import open_tabs
from league.imports.planning.plans import why_left_out
from league.imports.reading.menus import HEADINGS, column_label, column_menu
from league.models import Import

MAX_TABS = 600
SAMPLE_ROWS = 3
_MAX_SHOWN = 60  # Letters of a cell.


class TabChoice(TypedDict, total=False):
    """What the director says of a tab."""

    columns: list[str]
    left_out: bool
    first_line: int
    date: str


class TabReport(TypedDict):
    """One of `Import.tabs`."""

    name: str
    left_out: str  # Why, if it is.
    problem: str  # What the director must settle before it can be read.
    titles: list[str]
    headings: list[str]
    first_line: int
    columns: list[str]
    columns_left_out: list[str]
    first_rows: list[list[str]]
    date: str  # Of all its games, where no column has one.
    choice: NotRequired[TabChoice]


class NeedsAnswer(Refused):
    """The file cannot be read until the director has answered a question."""

    def __init__(self, message: str, question: Import.Question) -> None:
        super().__init__(message)
        self.question = question


def read_rows(upload: Import) -> Iterator[FileRow]:
    """The file's rows with the director's mends. It first sets `upload.tabs` to how they are read."""
    headings = replace(HEADINGS[upload.kind], remembered=_remembered(upload))
    tabs = open_tabs(upload.file, headings, upload.encoding)
    if len(tabs) > MAX_TABS:
        raise Unreadable(f"The workbook has more tabs than the limit of {MAX_TABS}.")
    choices = {tab["name"]: tab.get("choice", {}) for tab in upload.tabs}
    layouts = guess_layouts(tabs, headings)
    upload.tabs = []
    for index, guess in enumerate(layouts):
        choice = choices.get(guess.tab.name, {})
        layouts[index], problem = _settled(guess, choice, layouts, headings, upload)
        upload.tabs.append(_report(layouts[index], problem, choice))
    _refuse_unsettled(upload)
    return (_mended(row, upload.mends) for row in rows_of(layouts, headings))


def choose_tabs(upload: Import, choices: Sequence[Mapping[str, Any]]) -> None:
    """Note what the director says of some tabs. Each choice has a `name`, unless the file has one tab."""
    known = {"", *(name for group in column_menu(upload.kind).values() for name in group)}
    for sent in choices:
        choice = {key: value for key, value in sent.items() if key != "name"}
        named = [tab for tab in upload.tabs if sent.get("name", tab["name"]) == tab["name"]]
        if len(named) != 1:
            raise Refused("Name one of the file’s tabs.", field="tabs")
        if unknown := next((name for name in choice.get("columns", ()) if name not in known), None):
            raise Refused(f"No column can be taken for “{unknown[:40]}”.", field="tabs")
        if "date" in choice:
            choice["date"] = str(choice["date"] or "")
        kept = named[0].get("choice", {})
        if "first_line" in choice:
            kept.pop("columns", None)  # They were chosen under other headings.
        named[0]["choice"] = kept | choice


def _remembered(upload: Import) -> dict[tuple[str, ...], list[str]]:
    """The columns last chosen for each row of headings. An import that was undone may have had them wrong."""
    others = (
        Import.objects.filter(kind=upload.kind).exclude(status=Import.Status.UNDONE).exclude(pk=upload.pk)
    )
    return {
        signature(tab["headings"]): columns
        for tabs in (*others.order_by("touched_at").values_list("tabs", flat=True), upload.tabs)
        for tab in tabs
        if any(signature(tab["headings"]))
        and (columns := tab.get("choice", {}).get("columns"))
        and not HEADINGS[upload.kind].lacking(columns)
    }


def _settled(
    guess: TableLayout, choice: TabChoice, layouts: Sequence[TableLayout], headings: Headings, upload: Import
) -> tuple[TableLayout, str]:
    """A tab's layout, and what the director must still settle about it."""
    layout, problem = guess, ""
    read = [other for other in layouts if other is not guess and not other.left_out]
    if choice.get("first_line", guess.first_line) != guess.first_line:
        layout = replace(starting_at(guess.tab, choice["first_line"], headings), left_out=guess.left_out)
    if "columns" in choice:
        width = max(len(layout.columns), min(len(choice["columns"]), _width(layout)))
        layout.columns, layout.left_out = [*choice["columns"], *[""] * width][:width], ""
    elif headings.lacking(layout.columns) and not layout.tab.hidden:
        if lender := next((other for other in reversed(read) if continues(layout, other)), None):
            layout.columns, layout.left_out = list(lender.columns), ""
        else:
            layout.columns = _by_content(layout, upload.kind)
            lacking = headings.lacking(layout.columns) or "The headings do not say which column is which."
            problem = f"{lacking} Check what each column is taken for."
            if not read or (not headings.lacking(layout.columns) and _worth_asking(layout, read)):
                layout.left_out = ""
    layout.left_out = why_left_out(choice.get("left_out"), layout.left_out)
    if upload.kind != Import.Kind.ROSTER and "date" not in layout.columns:
        date = choice.get("date") or _date_in([layout.tab.name, *_titles(layout)])
        layout.given = {"date": date} if date else {}
    return layout, "" if layout.left_out else problem or _doubled(layout) or headings.lacking(layout.columns)


def _worth_asking(layout: TableLayout, read: Sequence[TableLayout]) -> bool:
    """Whether a tab beside those that are read may be more of the same. Any notes have words and numbers."""
    alike = any(sorted(layout.shapes()) == sorted(other.shapes()) for other in read)
    return bool({"date", "score", "email", "phone"} & {*layout.columns}) or (
        alike and SCORES[0] in layout.columns
    )


def _by_content(layout: TableLayout, kind: str) -> list[str]:
    """A tab's columns, with those that no heading explains guessed from what their cells look like."""
    columns = list(layout.columns)
    unnamed: defaultdict[str, list[int]] = defaultdict(list)
    for place, shape in enumerate(layout.shapes()):
        if not columns[place]:
            unnamed[shape].append(place)
    if kind == Import.Kind.ROSTER:
        for shape, name in ((shapes.TEXT, "name"), (shapes.EMAIL, "email"), (shapes.PHONE, "phone")):
            _name_columns(columns, unnamed[shape], name)
    elif kind == Import.Kind.SCORES:
        _name_score_columns(columns, unnamed)
    return columns


def _name_score_columns(columns: list[str], unnamed: defaultdict[str, list[int]]) -> None:
    names = unnamed[shapes.TEXT]
    _name_columns(columns, unnamed[shapes.DATE], "date")
    if not {*TEAMS, "north", "winners"} & {*columns}:
        _name_columns(columns, names, *(("north", "south", "east", "west") if len(names) == 4 else TEAMS))
    elif {*TEAMS} & {*columns}:
        _name_columns(columns, names, *(team for team in TEAMS if team not in columns))
    _name_columns(columns, unnamed[shapes.BOTH_SCORES], "score")
    if "score" not in columns:
        # A number to the left of every name is more likely a round or a table.
        numbers = [place for place in unnamed[shapes.NUMBER] if place > min(names, default=-1)]
        _name_columns(columns, numbers, *SCORES[:2])


def _name_columns(columns: list[str], places: Sequence[int], *names: str) -> None:
    """Give the names to the first of these places, if there are enough and no column has any of them."""
    if len(places) >= len(names) and not {*names} & {*columns}:
        for place, name in zip(places, names, strict=False):
            columns[place] = name


def _doubled(layout: TableLayout) -> str:
    for place, name in enumerate(layout.columns):
        if name not in ("", AGAINST) and name in layout.columns[:place]:
            both = f"{layout.heading(layout.columns.index(name))} and {layout.heading(place)}"
            return f"Two columns are taken for “{column_label(name)}”: {both}. Change one of them."
    return ""


def _date_in(texts: Sequence[str]) -> str:
    for text in texts:
        with suppress(Unreadable):
            return datetime.date.isoformat(calendar_date(FileRow(0, {"date": text}), "date"))
    return ""


def _titles(layout: TableLayout) -> list[str]:
    above = layout.above[:-1] if layout.headings else layout.above
    return [" ".join(filter(None, map(tidy, cells)))[: 2 * _MAX_SHOWN] for _, cells in above]


def _width(layout: TableLayout) -> int:
    """How many columns the preview shows."""
    return max([len(layout.columns), *(len(cells) for _, cells in layout.first_rows[:SAMPLE_ROWS])])


def _report(layout: TableLayout, problem: str, choice: TabChoice) -> TabReport:
    width, looks = _width(layout), layout.shapes()

    def shown(cells: Sequence[str]) -> list[str]:
        return [*(tidy(cell)[:80] for cell in cells), *[""] * width][:width]

    headings = shown(layout.headings)
    unread = [
        place for place, name in enumerate(layout.columns) if not name and (headings[place] or looks[place])
    ]
    return TabReport(
        name=layout.tab.name,
        left_out=layout.left_out,
        problem=problem,
        titles=_titles(layout),
        headings=headings,
        first_line=layout.first_line,
        columns=shown(layout.columns),
        columns_left_out=[layout.heading(place) for place in unread],
        first_rows=[shown(cells) for _, cells in layout.first_rows[:SAMPLE_ROWS]],
        date=layout.given.get("date", ""),
        choice=choice,
    )


def _refuse_unsettled(upload: Import) -> None:
    if not (read := [tab for tab in upload.tabs if not tab["left_out"]]):
        raise NeedsAnswer("Every tab is left out. Choose one to read.", Import.Question.TABS)
    for tab in read:
        where = f"On the tab “{tab['name']}”: " if len(upload.tabs) > 1 else ""
        if tab["problem"]:
            raise NeedsAnswer(f"{where}{tab['problem']}", Import.Question.TABS)
        dated = tab["date"] or "date" in tab["columns"]
        if not (dated or upload.event_id or upload.kind == Import.Kind.ROSTER):
            raise NeedsAnswer(
                f"{where}There is no column “date”. Give the date of the games, or choose their event.",
                Import.Question.EVENT,
            )


def _mended(row: FileRow, mends: Mapping[str, Mapping[str, str]]) -> FileRow:
    if not (mend := mends and mends.get(row.key)):
        return row
    # A score that is typed on the preview takes the place of the sides' own columns.
    cleared = dict.fromkeys((*SCORES, *TOTALS), "") if "score" in mend else {}
    cells = row.cells | cleared | {column: tidy(text) for column, text in mend.items()}
    return replace(row, cells=cells, fault=None if row.fault and row.fault.field in mend else row.fault)
