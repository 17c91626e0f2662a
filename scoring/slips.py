"""Find the slip: the single changes that would make a whole sheet add up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from operator import add
from typing import NamedTuple

from scoring.bids import MARK, PASS
from scoring.errors import IllegalError
from scoring.rows import PartScore, ReadRow, RowReader
from scoring.rules import Rules
from scoring.scores import Score, hand_scores, leader
from scoring.seats import SIDES, Names, Seat
from scoring.sheets import Row, Sheet, Suspect
from scoring.tally import TOTAL_COLUMNS, Tally
from scoring.words import read_number, score_text

# Likeliest first, among changes that leave the sheet equally regular.
_LIKELIHOOD = (
    *("extra", "result", "bidder", "out", "ns", "ew", "took", "bid", "tricks", "trump", "shaker", "bids"),
    *("left1", "left2", "left3", "left4", "missing", "final"),
)
_CELL_NAMES = {
    "took": "the points taken",
    "tricks": "the tricks taken",
    "bids": "the four bids",
    "out": "the seat that went out",
}
# More values than there are bids: once so many would do, the cell is simply one to look at.
_ENOUGH_VALUES = 20
_NOT_THE_HAND = ("shaker", *TOTAL_COLUMNS)


class Irregularity(NamedTuple):
    """What is still odd about a sheet once a change has removed its errors."""

    shakes_out_of_turn: int
    stops_short: bool


class Lead(NamedTuple):
    suspect: Suspect
    left_over: Irregularity


def mend(sheet: Sheet, suspect: Suspect) -> Sheet:
    """The sheet with a suspect's change made. Where it has no value, the cell or new row is left empty."""
    if suspect.field == "final":
        return replace(
            sheet, final=tuple(map(read_number, suspect.value.split("-"))) if suspect.value else None
        )
    rows = list(sheet.rows)
    if suspect.hand is None or not 1 <= suspect.hand <= len(rows) + (suspect.field == "missing"):
        raise IllegalError(f"This sheet has no hand {suspect.hand}.")
    index = suspect.hand - 1
    if suspect.field == "missing":
        rows.insert(index, {"bid": suspect.value} if suspect.value else {})
    elif suspect.field == "extra":
        del rows[index]
    else:
        rows[index] = {**rows[index], suspect.field: suspect.value or ""}
    return replace(sheet, rows=tuple(rows))


class SlipSearch:
    """The search for a sheet's slip, which tries each change by adding the changed sheet up again.

    The next written total says what a row must have scored, which rules out most changes unread.
    """

    def __init__(self, rows: Sequence[ReadRow], sheet: Sheet, rules: Rules, reader: RowReader, tally: Tally):
        self._rows = list(rows)
        self._sheet = sheet
        self._rules = rules
        self._reader = reader
        self._tally = tally
        self._shakes = [finding.hand - 1 for finding in tally.coded("shaker") if finding.hand]
        self._faulty = [index for index, row in enumerate(rows) if row.faults]
        nothing: Score = (0,) * reader.sides
        self._sums = list(accumulate((row.scored for row in rows), _plus, initial=nothing))
        self._owed = self._owed_from_each_row()
        # No change further down the page can mend the first thing that is wrong.
        errors = (finding.hand or len(rows) + 1 for finding in tally.findings if finding.is_error)
        self._reach = min(errors, default=len(rows) + 1)

    def leads(self) -> list[Lead]:
        """The suspects that leave the sheet most regular, likeliest first."""
        if len(self._faulty) > 1:
            return []
        found = [*self._cells(), *self._extra_rows(), *self._missing_row(), *self._final()]
        tolerated = 0 if self._tally.ok else len(self._shakes)
        fewest = min([tolerated, *(lead.left_over.shakes_out_of_turn for lead in found)])
        return sorted((lead for lead in found if lead.left_over.shakes_out_of_turn == fewest), key=self._rank)

    def _rank(self, lead: Lead) -> tuple[bool, bool, int, int]:
        suspect = lead.suspect
        faulted = any(
            fault.field == suspect.field for index in self._faulty for fault in self._rows[index].faults
        )
        swapped = suspect.field == "final" and self._final_is_swapped()
        kind = _LIKELIHOOD.index(suspect.field)
        return lead.left_over.stops_short, not (faulted or swapped), kind, suspect.hand or 0

    def _owed_from_each_row(self) -> list[PartScore]:
        """For each row, and then the foot of the page, how far the next written total is above the hands."""
        owed: list[int | None] = [None] * self._reader.sides
        if (final := self._tally.compared_final) is not None:
            owed = [written - total for written, total in zip(final, self._sums[-1], strict=True)]
        upward = [tuple(owed)]
        for index in reversed(range(len(self._rows))):
            for side, written in enumerate(self._rows[index].totals):
                if written is not None:
                    owed[side] = written - self._sums[index + 1][side]
            upward.append(tuple(owed))
        return upward[::-1]

    def _try(self, start: int, stop: int, *rows: ReadRow) -> Irregularity | None:
        """Add up the sheet with `rows` in place of a run of its own."""
        return self._judge([*self._rows[:start], *rows, *self._rows[stop:]], self._sheet)

    def _judge(self, rows: Sequence[ReadRow], sheet: Sheet) -> Irregularity | None:
        tally = Tally(rows, sheet, self._rules, self._reader)
        return (
            Irregularity(len(tally.coded("shaker")), bool(tally.coded("stops_short"))) if tally.ok else None
        )

    def _cells(self) -> Iterator[Lead]:
        for index in self._faulty or range(min(self._reach, len(self._rows))):
            row, owed = self._rows[index], self._owed[index]
            wanted = tuple(
                None if gap is None else got + gap for got, gap in zip(row.scored, owed, strict=True)
            )
            changes: dict[str, tuple[Sequence[str], PartScore]] = {}
            if row.faults or (row.cells and not self._tally.ok and any(gap != 0 for gap in owed)):
                changes = {field: (values, wanted) for field, values in self._reader.misreadings(row, wanted)}
            for side, field in enumerate(TOTAL_COLUMNS[: len(row.totals)]):
                if row.totals[side] != self._sums[index + 1][side]:
                    changes[field] = ([str(self._sums[index + 1][side])], ())
            if self._may_be_wrong_shaker(index):
                changes["shaker"] = ("NESW", ())
            for field, (values, must_score) in changes.items():
                given = field in row.cells or any(fault.field == field for fault in row.faults)
                if given and (lead := self._cell(index, field, values, must_score)):
                    yield lead

    def _may_be_wrong_shaker(self, index: int) -> bool:
        """Whether this row has the first shake out of turn, or the last shaker written before it."""
        if not self._shakes or index > self._shakes[0]:
            return False
        return all(row.shaker is None for row in self._rows[index + 1 : self._shakes[0]])

    def _cell(self, index: int, field: str, values: Sequence[str], wanted: PartScore) -> Lead | None:
        row = self._rows[index]
        outcomes: dict[str, Irregularity] = {}
        tried: dict[tuple[object, ...], Irregularity | None] = {}
        for value in values:
            if value == row.cells.get(field):
                continue
            changed = self._reader.read({**row.cells, field: value})
            if changed.faults or not _fits(changed.scored, wanted):
                continue
            effect = (changed.scored, changed.shaker, changed.bidding_side)
            if effect not in tried:
                tried[effect] = self._try(index, index + 1, changed)
            if (outcome := tried[effect]) is not None:
                outcomes[value] = outcome
                if len(outcomes) > _ENOUGH_VALUES:
                    break
        if not outcomes:
            return None
        best = min(outcomes.values())
        chosen = _choose(row, field, [value for value, outcome in outcomes.items() if outcome == best])
        return Lead(Suspect(index + 1, field, chosen, self._describe(index, field, chosen)), best)

    def _describe(self, index: int, field: str, value: str | None) -> str:
        cell = _CELL_NAMES.get(field, f"the {field}")
        if field in TOTAL_COLUMNS:
            cell = f"the total for {self._reader.side_name(TOTAL_COLUMNS.index(field))}"
        elif field.startswith("left"):
            cell = f"the pips left with {self._reader.side_name(int(field[-1]) - 1)}"
        if value is None:
            return f"Hand {index + 1}: check {cell}."
        if field in ("bidder", "shaker"):
            names = Names(self._sheet.names)
            side = SIDES.index(value) if value in SIDES else None
            value = (
                names.seat(Seat[value]) if side is None else f"{names.seat(side)} or {names.seat(side + 2)}"
            )
        return f"Hand {index + 1}: the sheet adds up with {value} as {cell}."

    def _extra_rows(self) -> Iterator[Lead]:
        after_the_end = [finding.hand for finding in self._tally.coded("after_the_end")]
        for index, (above, row) in enumerate(pairwise(self._rows), 1):
            if row.cells and _hand_of(row.cells) == _hand_of(above.cells):
                message = f"Hand {index + 1} may be hand {index} typed twice."
            elif index + 1 in after_the_end:
                message = f"Hand {index + 1} may not belong to this game."
            else:
                continue
            if (left_over := self._try(index, index + 1)) is not None:
                yield Lead(Suspect(index + 1, "extra", None, message), left_over)

    def _missing_row(self) -> Iterator[Lead]:
        """A lead for a skipped hand, if any. Where its place is left open, the latest that works."""
        if self._faulty:
            return
        leads = []
        for index in reversed(range(min(self._reach, len(self._rows) + 1))):
            scored = self._skipped_score(self._owed[index])
            if scored is None:
                continue
            skipped = ReadRow(
                {"bid": ""}, scored, bidding_side=leader(scored), bid=None if any(scored) else PASS
            )
            if (left_over := self._try(index, index, skipped)) is not None:
                passed = not any(scored) and not left_over.stops_short and not self._rules.forced_bid
                what = "A passed-out hand" if passed else "A hand"
                if any(scored):
                    what = f"A hand that scored {score_text(scored)}"
                message = f"{what} may have been skipped; it could be hand {index + 1}."
                leads.append(
                    Lead(Suspect(index + 1, "missing", "pass" if passed else None, message), left_over)
                )
        if leads:
            yield min(leads, key=lambda lead: lead.left_over)

    def _skipped_score(self, owed: PartScore) -> Score | None:
        if any(owed):
            scores = hand_scores(self._rules, self._reader.sides)
            return next((scored for scored in scores if _fits(scored, owed)), None)
        could_be_nothing = not self._rules.forced_bid or None in owed
        return self._sums[0] if self._shakes and could_be_nothing else None

    def _final_is_swapped(self) -> bool:
        return tuple(self._sheet.final or ())[::-1] == self._tally.score

    def _final(self) -> Iterator[Lead]:
        if not self._tally.coded("final"):
            return
        score = self._tally.score
        left_over = self._judge(self._rows, replace(self._sheet, final=score))
        if left_over is not None:
            slip = "the wrong way round" if self._final_is_swapped() else "miswritten"
            message = f"The final score may be {slip}: the hands come to {score_text(score)}."
            yield Lead(Suspect(None, "final", score_text(score), message), left_over)


def _plus(first: Score, second: Score) -> Score:
    return tuple(map(add, first, second))


def _fits(scored: Score, wanted: PartScore) -> bool:
    return all(want is None or want == got for got, want in zip(scored, wanted, strict=False))


def _hand_of(cells: Row) -> Row:
    return {field: text for field, text in cells.items() if field not in _NOT_THE_HAND}


def _choose(row: ReadRow, field: str, values: Sequence[str]) -> str | None:
    """The one text that says all that is known about a cell, if there is one."""
    if len(values) == 1:
        return values[0] or None
    if field == "bidder" and "".join(values) in SIDES:
        return "".join(values)
    if field == "bid" and row.bid and row.bid.value >= MARK:
        # A bid in marks is misread as another in marks.
        in_marks = [value for value in values if value.isdigit() and int(value) >= MARK]
        return in_marks[0] if len(in_marks) == 1 else None
    return None
