"""One row of a draw game sheet: who went out, and the pips left."""

from collections.abc import Iterator, Sequence

from scoring.dominoes import SET_PIPS
from scoring.errors import IllegalError
from scoring.rows import Cells, PartScore, ReadRow
from scoring.rules import Rules
from scoring.scores import draw_score
from scoring.seats import Names, Seat
from scoring.sheets import DRAW_COLUMNS, Row, Sheet
from scoring.words import counted, is_blank, listed, read_number, squeezed

_LEFT = DRAW_COLUMNS[1:]
_BLOCKED = frozenset({"blocked", "block", "b", "none", "nobody"})


def _parse_out(text: str) -> Seat | None:
    return None if squeezed(text) in _BLOCKED else Seat.parse(text)


def _seat_number(seat: Seat | None) -> str:
    return "" if seat is None else str(seat + 1)


def _parse_pips(text: str) -> int:
    pips = read_number(text)
    if pips < 0:
        raise IllegalError(f"Nobody can have {pips} pips left.")
    return pips


def _seats_taken(sheet: Sheet) -> Sequence[int]:
    """The seats in play: as the sheet states, or else those that it ever gives pips for."""
    stated = sheet.players or len(sheet.final or ())
    if stated:
        return range(min(max(stated, 2), 4))
    taken: set[int] = set()
    went_out: set[int] = set()
    for row in sheet.rows:
        taken |= {seat for seat, field in enumerate(_LEFT) if not is_blank(_text(row, field))}
        if (out := Cells(row).read("out", _parse_out)) is not None:
            went_out.add(out)
    taken |= {seat for seat in went_out if seat <= max([1, *taken])}
    return sorted(taken if len(taken) > 1 else {0, 1, *taken})


def _text(row: Row, field: str) -> str:
    value = row.get(field)
    return "" if value is None else str(value)


class DrawReader:
    def __init__(self, rules: Rules, sheet: Sheet) -> None:
        self.rules = rules
        self.names = Names(sheet.names)
        self.seats = _seats_taken(sheet)
        self.sides = self.seats[-1] + 1

    def side_name(self, side: int) -> str:
        return self.names.player(side)

    def read(self, row: Row) -> ReadRow:
        cells = Cells(row)
        out = cells.read("out", _parse_out, _seat_number)
        written = {seat: cells.read(field, _parse_pips) for seat, field in enumerate(_LEFT)}
        left = {seat: pips for seat, pips in written.items() if pips is not None}
        if cells.texts:
            self._check_seats(cells, out)
        if cells.texts and not cells.faults:
            self._check_pips(cells, out, left)
        if cells.faults or not cells.texts:
            return ReadRow(cells.texts, (0,) * self.sides, cells.faults)
        return ReadRow(cells.texts, draw_score(left, out, self.sides, self.rules))

    def _check_seats(self, cells: Cells, out: int | None) -> None:
        if out is not None and out not in self.seats:
            cells.fault("empty_seat", "out", f"seat {out + 1} cannot go out, because nobody has that seat.")
        for seat, field in enumerate(_LEFT):
            if seat not in self.seats and field in cells.texts:
                cells.fault("empty_seat", field, f"nobody has seat {seat + 1}, so it cannot hold pips.")
        for seat in self.seats:
            if seat != out and not cells.faults:
                cells.need(_LEFT[seat], f"the pips that {self.side_name(seat)} had left are missing.")

    def _check_pips(self, cells: Cells, out: int | None, left: dict[int, int]) -> None:
        empty_handed = [seat for seat, pips in left.items() if not pips and seat != out]
        if out is not None and left.get(out):
            text = f"{self.side_name(out)} went out, so cannot have {counted(left[out], 'pip')} left."
            cells.fault("out_with_pips", "out", text)
        elif (total := sum(left.values())) > SET_PIPS:
            text = f"the pips left add up to {total}, but the whole set holds {SET_PIPS}."
            cells.fault("too_many_pips", _LEFT[max(left, key=left.__getitem__)], text)
        elif len(empty_handed) > 1:
            names = listed(map(self.side_name, empty_handed), "and")
            text = f"{names} have no pips left without going out, but only one player can hold the 0-0."
            cells.fault("too_few_pips", _LEFT[empty_handed[-1]], text)

    def misreadings(self, row: ReadRow, wanted: PartScore) -> Iterator[tuple[str, Sequence[str]]]:
        yield "out", [str(seat + 1) for seat in self.seats]
        gaps = {want - got for want, got in zip(wanted, row.scored, strict=True) if want is not None}
        for seat in self.seats:
            field = _LEFT[seat]
            if row.faults:
                yield field, [str(pips) for pips in range(SET_PIPS + 1)]
            elif field in row.cells:
                pips = int(row.cells[field])
                yield field, sorted({str(pips + sign * gap) for gap in gaps for sign in (1, -1)})
