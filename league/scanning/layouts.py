"""Where a player rings and writes. The printer and the reader both work from this, inside the frame."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from league.scanning.boxes import Box
from league.scanning.codes import FULL_PAGE, QUARTER_PAGE, WIDTH, Frame
from league.scanning.designs import Design, Kind

FINALS = ("final_ns", "final_ew")
HEADINGS = Box(0, 132, WIDTH, 26)
BODY = Box(0, HEADINGS.bottom, WIDTH, 496)
# Shades of gray, where 0 is black. A pen must stand out from both.
LABEL_INK, BOX_INK = 0.2, 0.55
BOX_WEIGHT = 0.6
_PADDING = 2.0
# A row gives up its optional choices before its type gets smaller than this share.
_TIGHTEST = 0.92


class Cell(NamedTuple):
    """A field of a hand, counted from 1. The final score and the ending have no hand."""

    hand: int | None
    field: str


ENDING = Cell(None, "ending")


class Spot(NamedTuple):
    """A printed choice to ring or, with no `value`, a box for one digit."""

    cell: Cell
    box: Box
    value: str = ""
    label: str = ""
    size: float = 0


class Ruling(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]
    weight: float


@dataclass(frozen=True)
class Layout:
    frame: Frame
    spots: tuple[Spot, ...]
    rows: tuple[Box, ...]
    # Each field's part of the headings, from left to right.
    columns: dict[str, Box]
    # Each side's final score, with its tally and initials.
    results: tuple[Box, ...]
    rulings: tuple[Ruling, ...]


class _Slot(NamedTuple):
    width: float
    value: str = ""
    label: str = ""
    size: float = 15


_DIGIT = _Slot(20)


@lru_cache(maxsize=16)
def layout_of(design: Design) -> Layout:
    if design.kind is Kind.DRAW_GAME:
        return Layout(FULL_PAGE, (), (), {}, (), ())
    if design.kind is Kind.SCORE_ONLY:
        results = Box(0, 60, WIDTH - 84, 66).columns(1, 1, gap=8)
        return _with_results(design, QUARTER_PAGE, results, [], [], {})
    fields = _fields(design)
    scale = WIDTH / _width(fields)
    headings = HEADINGS.columns(*(_width({name: slots}) for name, slots in fields.items()))
    columns = dict(zip(fields, headings, strict=True))
    rows = BODY.rows(*[1] * design.rows)
    spots = []
    for hand, row in enumerate(rows, 1):
        for name, slots in list(fields.items())[1:]:
            room = row._replace(left=columns[name].left, width=columns[name].width).inset(
                _PADDING * scale, 2.5
            )
            for slot, box in zip(slots, room.columns(*(slot.width for slot in slots)), strict=True):
                spots.append(Spot(Cell(hand, name), box, slot.value, slot.label, slot.size * min(scale, 1)))
    results = Box(38, BODY.bottom + 4, WIDTH - 76, 42).columns(1, 1, gap=8)
    return _with_results(design, FULL_PAGE, results, spots, rows, columns)


def _with_results(
    design: Design,
    frame: Frame,
    results: list[Box],
    spots: list[Spot],
    rows: list[Box],
    columns: dict[str, Box],
) -> Layout:
    for name, result in zip(FINALS, results, strict=True):
        width = 26 * design.score_digits
        digits = Box(result.right - width - 4, result.bottom - 38, width, 34)
        spots += [Spot(Cell(None, name), box) for box in digits.columns(*[1] * design.score_digits)]
    called = Box(270, frame.height - 17, 60, 18)
    spots.append(Spot(ENDING, called, "time_called", "Time called", 11))
    rulings = [ruling for result in results for ruling in _outline(result)]
    if rows:
        rulings += _outline(BODY._replace(top=HEADINGS.top, height=HEADINGS.height + BODY.height))
        # A heavier line each time the shake has gone around the table.
        rulings += [
            Ruling((0, row.top), (WIDTH, row.top), 0.6 if index % 4 else 1.4)
            for index, row in enumerate(rows)
        ]
        rulings += [
            Ruling((box.left, box.top), (box.left, BODY.bottom), 1.4 if name == "ns" else 0.6)
            for name, box in columns.items()
        ]
    return Layout(frame, tuple(spots), tuple(rows), columns, tuple(results), tuple(rulings))


def _outline(box: Box) -> list[Ruling]:
    corners = [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]
    return [Ruling(corners[index - 1], corner, 1.2) for index, corner in enumerate(corners)]


def _fields(design: Design) -> dict[str, list[_Slot]]:
    """A row with as many choices to ring as fit across the page."""
    for ring_bids, ring_suits in ((True, True), (False, True)):
        fields = _row(design, ring_bids=ring_bids, ring_suits=ring_suits)
        if WIDTH / _width(fields) >= _TIGHTEST:
            return fields
    return _row(design, ring_bids=False, ring_suits=False)


def _width(fields: dict[str, list[_Slot]]) -> float:
    return sum(2 * _PADDING + sum(slot.width for slot in slots) for slots in fields.values())


def _row(design: Design, *, ring_bids: bool, ring_suits: bool) -> dict[str, list[_Slot]]:
    bids = (
        (design.passes, [_Slot(26, "pass", "pass", 12)]),
        (ring_bids, [_Slot(21, bid, bid, 14) for bid in ("30", "31")]),
        (True, [_DIGIT] * (3 if design.long_bids else 2)),
        (design.plunge, [_Slot(19, "plunge", "Pl", 13)]),
        (design.splash, [_Slot(19, "splash", "Sp", 13)]),
    )
    trumps = (
        (True, [_Slot(17, suit, suit) for suit in "0123456"] if ring_suits else [_DIGIT]),
        (True, [_Slot(17, "doubles", "D")]),
        (design.follow_me, [_Slot(17, "follow-me", "F")]),
        (design.nello, [_Slot(17, "nello", "N")]),
        (design.sevens, [_Slot(17, "sevens", "7")]),
    )
    return {
        "shaker": [_Slot(28)],
        "bidder": [_Slot(19, seat, seat) for seat in "NESW"],
        "bid": [slot for wanted, slots in bids if wanted for slot in slots],
        "trump": [slot for wanted, slots in trumps if wanted for slot in slots],
        "result": [_Slot(33, "made", "made", 12), _Slot(23, "set", "set", 12)],
        **({"took": [_DIGIT] * 2} if design.points else {}),
        "ns": [_DIGIT] * design.score_digits,
        "ew": [_DIGIT] * design.score_digits,
    }
