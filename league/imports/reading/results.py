"""Games in a table: a row for each game, or for each hand."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from league.errors import Unreadable
from league.files.tables.cells import (
    AmbiguousDate,
    calendar_date,
    cell_fault,
    day_comes_first,
    filled,
    whole_number,
    yes_or_no,
)
from league.files.tables.columns import (
    ENDINGS,
    HAND_COLUMNS,
    SCORE_COLUMNS,
    SCORES,
    SEATS,
    SEEDS,
    TEAMS,
    WAITING,
    WHICH_GAME,
)
from league.files.tables.limits import too_large
from league.files.tables.reader import FileRow, FileTable, read_table
from league.files.tables.sheet_rows import TOTALS, filed_sheet
from league.imports.planning.filed_game import FiledGame, Setup
from league.imports.planning.names import key_of
from league.imports.planning.placing import MAX_IMPORTED_ROUNDS
from league.limits import MAX_ENTRANTS, MAX_SCORE, MAX_TABLE
from league.models import Import, Outcome
from scoring import DRAW_COLUMNS, TEXAS_COLUMNS

MAX_GAMES = 100_000
_HAND_CELLS = (*TEXAS_COLUMNS, *DRAW_COLUMNS)
# People write these once, above the rows that share them. A new value in one starts those after it afresh.
_HEADINGS = (("event", "date"), ("stage",), ("round",))
_BOTH_SCORES = re.compile(r"'?([0-9]{1,4}) ?(?:[-–—:]|to) ?([0-9]{1,4})")
_COUNTED = re.compile(r"(?:round|week|table|game|hand|best of|[rtg])?[ .#]*([0-9]+)", re.IGNORECASE)
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum", re.IGNORECASE)
_SEAT_LETTERS = {letter: seat for letters in ("abcd", "nesw") for seat, letter in enumerate(letters)}


def read_results(upload: Import) -> list[FiledGame]:
    """A file's games. Raises `AmbiguousDate` if nothing says which way its dates go."""
    by_hand = upload.kind == Import.Kind.HANDS
    table = read_table(bytes(upload.content), HAND_COLUMNS if by_hand else SCORE_COLUMNS, upload.encoding)
    _check_columns(table, upload)
    _drop_stray_seats(table)
    dates = _Dates(table, upload)
    sheets = _sheets(table, dates) if by_hand else [[row] for row in _headed(table.rows)]
    if len(sheets) > MAX_GAMES:
        raise too_large(f"The file has more games than the limit of {MAX_GAMES:,}.")
    return [_game(rows, dates, by_hand=by_hand) for rows in sheets]


def _check_columns(table: FileTable, upload: Import) -> None:
    columns = set(table.columns)
    if not (columns >= {*TEAMS} or columns >= {*SEATS[:2]}):
        raise Unreadable(
            "No columns say who played. Name them “team_a” and “team_b”, "
            "or for changing partners “north”, “east”, “south” and “west”."
        )
    if upload.kind == Import.Kind.HANDS and not columns & {"bid", "bids", "left1"}:
        raise Unreadable("The column “bid” is missing. If the file has no hands, import it as final scores.")
    if upload.kind == Import.Kind.SCORES and not (
        columns >= {*SCORES[:2]} or columns >= {*TOTALS} or "score" in columns
    ):
        raise Unreadable("The columns “score_a” and “score_b” are needed, one for each side’s score.")
    if not table.rows:
        raise Unreadable("There are no games under the names of the columns.")
    events = {key_of(row.cells.get("event", "")) for row in table.rows} - {""}
    if upload.event_id and len(events) > 1:
        raise Unreadable(
            f"The file names {len(events)} events, so it cannot all go into the one that was chosen."
        )
    if not upload.event_id and "date" not in columns:
        raise Unreadable("The file has no column “date”. Add one, or choose the event that the file is for.")


def _drop_stray_seats(table: FileTable) -> None:
    """Empty the seat columns if none is north: a lone column called W is sooner wins than West."""
    if SEATS[0] not in table.columns and set(SEATS) & set(table.columns):
        for row in table.rows:
            row.cells.update(dict.fromkeys(SEATS, ""))


class _Dates:
    """A table's dates. Each spelling is read once, since an event's date is on hundreds of rows."""

    def __init__(self, table: FileTable, upload: Import) -> None:
        self._columns = ("played_on",) if upload.event_id else ("date", "played_on")
        self._day_first = upload.day_first
        self._read: dict[str, datetime.date] = {}
        for column in self._columns:
            if self._day_first is None and column in table.columns:
                spellings = {row.cells[column]: row for row in reversed(table.rows)}
                self._day_first = day_comes_first(
                    sorted(spellings.values(), key=lambda row: row.line), column
                )

    def of(self, row: FileRow, column: str) -> datetime.date | None:
        if column not in self._columns or not (text := filled(row, column)):
            return None
        if text not in self._read:
            self._read[text] = calendar_date(row, column, day_first=self._day_first)
        return self._read[text]

    def key(self, row: FileRow) -> object:
        try:
            return self.of(row, "date")
        except Unreadable:
            return row.cells["date"]  # Its game will say what is wrong with it.


def _headed(rows: Sequence[FileRow]) -> Iterator[FileRow]:
    """Each row with the event, date, stage and round above it, where it leaves them empty."""
    above: dict[str, str] = {}
    for row in rows:
        cells, moved_on = row.cells, False
        own_cells = any(text for name, text in cells.items() if not any(name in one for one in _HEADINGS))
        for names in _HEADINGS:
            for name in names:
                if name in cells and not cells[name] and not moved_on:
                    cells[name] = above.get(name, "")
            moved_on |= any(key_of(cells.get(name, "")) != key_of(above.get(name, "")) for name in names)
        above = cells
        if own_cells:
            yield row


def _sheets(table: FileTable, dates: _Dates) -> list[list[FileRow]]:
    """Rows by game. One that names no new game goes with the one above. Hand numbers may restart."""
    naming = [column.name for column in WHICH_GAME if column.name in table.columns and column.name != "date"]
    sheets: dict[object, list[FileRow]] = {}
    by_label: dict[object, tuple[object, ...]] = {}
    numbered: Counter[object] = Counter()
    game: tuple[object, ...] = ()
    again = 0
    for row in _headed(table.rows):
        named = (dates.key(row), *(key_of(row.cells[name]) for name in naming))
        label = (named[0], key_of(row.cells.get("event", "")), key_of(row.cells.get("sheet", "")))
        if not (game and _within(named, game)):
            earlier = by_label.get(label) if label[2] else None
            game, again = earlier if earlier and _within(named, earlier) else named, 0
            by_label[label] = game
        if hand := row.cells.get("hand"):
            again = numbered[game, hand]
            numbered[game, hand] += 1
        sheets.setdefault((game, again), []).append(row)
    return list(sheets.values())


def _within(named: Sequence[object], game: Sequence[object]) -> bool:
    return all(not ours or ours == theirs for ours, theirs in zip(named, game, strict=True))


def _game(rows: Sequence[FileRow], dates: _Dates, *, by_hand: bool) -> FiledGame:
    # What concerns the whole game may be on any of its rows. A score that changes is a running one.
    cells = {name: text for row in rows for name, text in row.cells.items() if text}
    head = FileRow(rows[0].line, cells)
    teams, seats = (tuple(filled(head, name) for name in names) for names in (TEAMS, SEATS))
    lines = tuple(row.line for row in rows)
    if not any((*teams, *seats)):
        if any(_TOTAL.fullmatch(text) for text in cells.values()):
            return FiledGame(lines, passed_over="A row of totals is passed over.")
        return FiledGame(lines, "The row does not say who played.")
    try:
        waiting = key_of(filled(head, "ending")) == WAITING
        ending = None if waiting else _ending(head)
        if ending in (None, Outcome.BYE) and all(teams) and "bye" in (keys := [key_of(one) for one in teams]):
            ending, teams = Outcome.BYE, (teams[1 - keys.index("bye")], "")
        final = _final(head, by_hand=by_hand)
        hands = _in_order(rows) if by_hand else []
        filed = filed_sheet("", hands)
        if final and filed.sheet.final and final != filed.sheet.final:
            raise Unreadable(
                f"Line {filed.lines[-1]} has a final score that differs from score_a and score_b."
            )
        return FiledGame(
            lines=tuple(dict.fromkeys((*filed.lines, *lines))),
            event=filled(head, "event"),
            date=dates.of(head, "date"),
            stage=filled(head, "stage"),
            pool=_pool(head),
            round=_count(head, "round", MAX_IMPORTED_ROUNDS),
            played_on=dates.of(head, "played_on"),
            table=_count(head, "table", MAX_TABLE),
            turn=_count(head, "turn", MAX_ENTRANTS),
            best_of=_best_of(head),
            number=_count(head, "game", 999_999),
            sheet=filled(head, "sheet"),
            setup=_setup(head),
            teams=teams,
            seats=seats,
            seeds=tuple(_count(head, column, MAX_ENTRANTS) for column in SEEDS),
            passed_over="This match is still waiting for its teams." if waiting else "",
            withdrawn=_seats_named(head, "withdrawn"),
            voided=_seats_named(head, "voided"),
            hands=tuple({name: text for name, text in hand.items() if text} for hand in filed.sheet.rows),
            final=final or (tuple(filed.sheet.final) if filed.sheet.final else None),
            ending=ending,
            winner=filled(head, "winner"),
            overruled=_overruled(head),
        )
    except AmbiguousDate:
        raise
    except Unreadable as fault:
        return FiledGame(lines, fault.message, teams=teams, seats=seats)


def _in_order(rows: Sequence[FileRow]) -> list[FileRow]:
    hands = [row for row in rows if row.cells.get("hand") or any(map(row.cells.get, _HAND_CELLS))]
    numbers = [_COUNTED.fullmatch(row.cells.get("hand", "")[:20]) for row in hands]
    if not all(numbers[:-1]):
        return hands
    places = [int(number[1]) if number else float("inf") for number in numbers]
    return [hands[index] for index in sorted(range(len(hands)), key=places.__getitem__)]


def _final(row: FileRow, *, by_hand: bool) -> tuple[int, ...] | None:
    for columns in (SCORES, () if by_hand else TOTALS):
        if given := [index for index, column in enumerate(columns) if filled(row, column)]:
            return tuple(_score(row, column) for column in columns[: given[-1] + 1])
    if not filled(row, "score") or not any(map(str.isdigit, row.cells["score"])):
        return None
    if both := _BOTH_SCORES.fullmatch(row.cells["score"]):
        return int(both[1]), int(both[2])
    whole_number(row, "score")  # Names the cause if a spreadsheet has made a date of it.
    raise cell_fault(
        row, "score", "but should be both scores, like 7-3. A spreadsheet may have made a date of it."
    )


def _score(row: FileRow, column: str) -> int:
    score = whole_number(row, column)
    if score > MAX_SCORE:
        raise cell_fault(
            row, column, "which is no score. It may be one that a spreadsheet turned into a date."
        )
    return score


def _ending(row: FileRow) -> Outcome | None:
    if not (text := key_of(re.sub("[-_]", " ", filled(row, "ending")))):
        return None
    if text not in ENDINGS:
        raise cell_fault(row, "ending", f"but should be one of: {', '.join(Outcome.labels).lower()}.")
    return ENDINGS[text]


def _count(row: FileRow, column: str, most: int) -> int | None:
    if not (text := filled(row, column)):
        return None
    found = _COUNTED.fullmatch(text) if len(text) < 20 else None
    number = int(found[1]) if found else whole_number(row, column)
    if not 1 <= number <= most:
        raise cell_fault(row, column, f"but should be from 1 to {most:,}.")
    return number


def _best_of(row: FileRow) -> int | None:
    if (games := _count(row, "best_of", 5)) not in (None, 1, 3, 5):
        raise cell_fault(row, "best_of", "but should be 1, 3 or 5.")
    return games


def _pool(row: FileRow) -> int | None:
    text = filled(row, "pool").casefold().removeprefix("pool").strip()
    if re.fullmatch("[a-z]", text):
        return ord(text) - ord("a") + 1
    return _count(FileRow(row.line, {"pool": text}), "pool", 500)


def _seats_named(row: FileRow, column: str) -> tuple[int, ...]:
    letters = re.findall(r"\w+", filled(row, column).casefold())
    if not _SEAT_LETTERS.keys() >= set(letters):
        raise cell_fault(row, column, "but should be A or B for a team, or N, E, S or W for a player.")
    return tuple(_SEAT_LETTERS[letter] for letter in letters)


def _overruled(row: FileRow) -> str:
    reasons = {True: "Marked as overruled in the imported file", False: "", None: filled(row, "overruled")}
    return reasons[yes_or_no(row, "overruled")]


def _setup(row: FileRow) -> Setup:
    return Setup(
        rules=filled(row, "rules"),
        order=filled(row, "order"),
        cap=_count(row, "cap", MAX_SCORE),
        season=filled(row, "season"),
        hand_limit=_count(row, "hand_limit", 50),
        bracket=filled(row, "bracket"),
        from_stage=filled(row, "from_stage"),
        from_place=_count(row, "from_place", MAX_ENTRANTS),
    )
