"""A cross-table: a row and a column for each team, with their game where the two meet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from league.errors import Unreadable
from league.files.tables.cells import FileRow, tidy
from league.files.tables.delimited import Record
from league.names import name_key
from scoring import is_blank

# What each column of scores is read as.
AGAINST = "against"
COLUMNS = ("team_a", AGAINST)
MAX_TEAMS = 256
_LONG = 45


def find(top: Sequence[Record]) -> tuple[Record, list[str]] | None:
    """The row of headings and the columns, if one row names or numbers the teams that are listed below it."""
    for at, (_, headings) in enumerate(top):
        keys = [name_key(tidy(cell)) for cell in headings]
        for place in (0, 1):
            names = [name_key(tidy(cells[place])) for _, cells in top[at + 1 :] if place < len(cells)]
            if len(names) < 2 or not all(any(map(str.isalpha, name)) for name in names[:2]):
                continue
            for labels in (names, [str(number) for number in range(1, len(names) + 1)]):
                if len(set(labels[:2]).intersection(keys[place + 1 :])) == 2:
                    # Totals follow the teams' columns. A long table has teams that `top` does not reach.
                    last = max(index for index, key in enumerate(keys) if key and key in labels)
                    count = (len(keys) - 1 if len(names) >= _LONG else last) - place
                    columns = [*[""] * place, "team_a", *[AGAINST] * count]
                    return top[at], columns + [""] * (len(keys) - len(columns))
    return None


def games(
    records: Iterable[Record], headings: Sequence[str], columns: Sequence[str], tab: str
) -> Iterator[FileRow]:
    """A row for each game, which the table may tell once or from both sides."""
    lines, cells = _read_grid(records, headings, columns)
    for (line, one), (other_line, other) in combinations(lines, 2):
        ours, theirs = (cells.pop((name_key(a), name_key(b)), None) for a, b in ((one, other), (other, one)))
        if ours is None and theirs:
            yield FileRow(other_line, {"team_a": other, "team_b": one, "score": theirs[1]}, tab, theirs[0])
        elif ours:
            row = FileRow(line, {"team_a": one, "team_b": other, "score": ours[1]}, tab, ours[0])
            yield _with_other_side(row, theirs[1], other_line) if theirs else row
    # What is left is against somebody who has no row.
    for line, name in lines:
        for (ours_key, _), (place, text) in cells.items():
            if ours_key == name_key(name):
                yield FileRow(
                    line, {"team_a": name, "team_b": tidy(headings[place - 1]), "score": text}, tab, place
                )


def _read_grid(
    records: Iterable[Record], headings: Sequence[str], columns: Sequence[str]
) -> tuple[list[tuple[int, str]], dict[tuple[str, str], tuple[int, str]]]:
    """Each team's line, and each filled cell with its column's number, by whose it is and against whom."""
    at = columns.index("team_a")
    rows = [(line, [*map(tidy, row), *[""] * len(columns)]) for line, row in islice(records, MAX_TEAMS + 1)]
    if len(rows) > MAX_TEAMS:
        raise Unreadable(f"A cross-table can have {MAX_TEAMS} teams at most.")
    numbered = {str(number): name_key(row[at]) for number, (_, row) in enumerate(rows, 1)}
    cells: dict[tuple[str, str], tuple[int, str]] = {}
    for line, row in rows:
        for place, heading in enumerate(name_key(tidy(cell)) for cell in headings):
            sides = name_key(row[at]), numbered.get(heading, heading)
            if columns[place] == AGAINST and sides[0] != sides[1] and not is_blank(row[place]):
                if sides in cells:
                    raise Unreadable(f"Line {line} repeats “{row[at]}”. Give each cross-table its own tab.")
                cells[sides] = place + 1, row[place]
    return [(line, row[at]) for line, row in rows], cells


def _with_other_side(row: FileRow, theirs: str, line: int) -> FileRow:
    """A game's row, set against the cell across the diagonal."""
    ours = row.cells["score"]
    numbers, mirrored = (re.findall(r"\d+", text) for text in (ours, theirs))
    if ours.isdecimal() and theirs.isdecimal():  # Each row has only its own marks.
        row.cells["score"] = f"{ours}-{theirs}"
    elif numbers != mirrored[::-1]:
        one, other = row.cells["team_a"], row.cells["team_b"]
        cause = f"{one} has “{ours[:40]}” against {other}, but on line {line} {other} has “{theirs[:40]}”."
        return replace(row, fault=Unreadable(f"{row.place}: {cause}", field="score"))
    return row
