"""A cross-table: a row and a column for each team, with their game where the two meet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from league.errors import Unreadable
from league.files.tables.cells import FileRow, tidy
from league.files.tables.delimited import Record
from league.files.tables.result_cells import WrittenResult, understood_result
from league.names import unmarked_key
from scoring import is_blank

# What each column of scores is read as.
AGAINST = "against"
COLUMNS = ("team_a", AGAINST)
MAX_TEAMS = 256
_LONG = 45
# What heads a row or a column that sums up the games.
_SUMMARY = re.compile(
    r"(?:(?:grand|totals?|tot|sum|average|avg|games|marks|points|pts|for|against|won|wins|lost|losses"
    r"|played|place|rank)\b\W*)+"
)


def find(top: Sequence[Record]) -> tuple[Record, list[str]] | None:
    """The row of headings and the columns, if one row names or numbers the teams that are listed below it."""
    for at, (_, headings) in enumerate(top):
        keys = [unmarked_key(tidy(cell)) for cell in headings]
        for place in (0, 1):
            names = [unmarked_key(tidy(cells[place])) for _, cells in top[at + 1 :] if place < len(cells)]
            names = [name for name in names if not _sums_up(name)]
            if len(names) < 2 or not all(any(map(str.isalpha, name)) for name in names[:2]):
                continue
            for labels in (names, [str(number) for number in range(1, len(names) + 1)]):
                if len(set(labels[:2]).intersection(keys[place + 1 :])) == 2:
                    # Totals follow the teams' columns. A long table has teams that `top` does not reach.
                    last = max(index for index, key in enumerate(keys) if key and key in labels)
                    count = (len(keys) - 1 if len(names) >= _LONG else last) - place
                    against = ["" if _sums_up(key) else AGAINST for key in keys[place + 1 :][:count]]
                    columns = [*[""] * place, "team_a", *against]
                    return top[at], columns + [""] * (len(keys) - len(columns))
    return None


def games(
    records: Iterable[Record], headings: Sequence[str], columns: Sequence[str], tab: str
) -> Iterator[FileRow]:
    """A row for each game, which the table may tell once or from both sides."""
    at = columns.index("team_a")
    rows = [(line, [*map(tidy, row), *[""] * len(columns)]) for line, row in islice(records, MAX_TEAMS + 1)]
    if len(rows) > MAX_TEAMS:
        raise Unreadable(f"A cross-table can have {MAX_TEAMS} teams at most.")
    lines, cells = _read_grid([one for one in rows if not _sums_up(one[1][at])], headings, columns)
    for (line, one), (other_line, other) in combinations(lines, 2):
        ours, theirs = (
            cells.pop((unmarked_key(a), unmarked_key(b)), None) for a, b in ((one, other), (other, one))
        )
        if ours is None and theirs:
            yield FileRow(other_line, {"team_a": other, "team_b": one, "score": theirs[1]}, tab, theirs[0])
        elif ours:
            row = FileRow(line, {"team_a": one, "team_b": other, "score": ours[1]}, tab, ours[0])
            yield _with_other_side(row, theirs[1], other_line) if theirs else row
    # What is left is against somebody who has no row.
    for line, name in lines:
        for (ours_key, _), (place, text) in cells.items():
            if ours_key == unmarked_key(name):
                yield FileRow(
                    line, {"team_a": name, "team_b": tidy(headings[place - 1]), "score": text}, tab, place
                )
    for line, texts in rows:
        if _sums_up(texts[at]):
            yield FileRow(line, {}, tab, unread=tuple(filter(None, texts)))


def _sums_up(label: str) -> bool:
    return bool(_SUMMARY.fullmatch(unmarked_key(label[:60])))


def _read_grid(
    rows: Sequence[Record], headings: Sequence[str], columns: Sequence[str]
) -> tuple[list[tuple[int, str]], dict[tuple[str, str], tuple[int, str]]]:
    """Each team's line, and each filled cell with its column's number, by whose it is and against whom."""
    at = columns.index("team_a")
    numbered = {str(number): unmarked_key(row[at]) for number, (_, row) in enumerate(rows, 1)}
    cells: dict[tuple[str, str], tuple[int, str]] = {}
    for line, row in rows:
        for place, heading in enumerate(unmarked_key(tidy(cell)) for cell in headings):
            sides = unmarked_key(row[at]), numbered.get(heading, heading)
            if columns[place] == AGAINST and sides[0] != sides[1] and not is_blank(row[place]):
                if sides in cells:
                    raise Unreadable(f"Line {line} repeats “{row[at]}”. Give each cross-table its own tab.")
                cells[sides] = place + 1, row[place]
    return [(line, row[at]) for line, row in rows], cells


def _with_other_side(row: FileRow, theirs: str, line: int) -> FileRow:
    """A game's row, set against the cell across the diagonal."""
    ours = row.cells["score"]
    told, mirrored = understood_result(ours), understood_result(theirs)
    if ours.isdecimal() and theirs.isdecimal():  # Each row has only its own marks.
        row.cells["score"] = f"{ours}-{theirs}"
    elif told and mirrored and _agree(told, mirrored):
        if mirrored.ending and not told.ending:
            row.cells["ending"] = mirrored.ending.label
    else:
        one, other = row.cells["team_a"], row.cells["team_b"]
        cause = f"{one} has “{ours[:40]}” against {other}, but on line {line} {other} has “{theirs[:40]}”."
        return replace(row, fault=Unreadable(f"{row.place}: {cause}", field="score"))
    return row


def _agree(ours: WrittenResult, theirs: WrittenResult) -> bool:
    """Whether two sides tell one game. Beside its score, only one need say how it ended."""
    endings = {ours.ending, theirs.ending} - {None}
    both_claim = ours.winner is not None and ours.winner == theirs.winner
    return ours.score == (theirs.score and theirs.score[::-1]) and len(endings) < 2 and not both_claim
