"""A sheet's rows with its two sides exchanged."""

from collections.abc import Sequence

from scoring.seats import Seat
from scoring.sheets import Row

_SEAT_COLUMNS = ("shaker", "bidder")
_OPPOSITE_COLUMNS = {"ns": "ew", "ew": "ns", "left1": "left2", "left2": "left1"}
_OPPOSITE_CELLS = {
    "bidder": {"NS": "EW", "EW": "NS"},
    "result": {"penalty NS": "penalty EW", "penalty EW": "penalty NS"},
    "out": {"1": "2", "2": "1"},
}


def swap_sides(rows: Sequence[Row]) -> tuple[dict[str, str], ...]:
    """Give each of two sides the other's hands. The rows are in the spelling of a report's lines.

    Everyone moves one seat, so that shakes and bids stay in turn. The way that they move depends on the
    first seat named, so that swapping twice gives back the same rows.
    """
    named = (row.get(column, "") for row in rows for column in _SEAT_COLUMNS)
    first = next((Seat[cell] for cell in named if cell in Seat.__members__), Seat.N)
    moved = {str(seat): str(seat.left(-1 if first.side else 1)) for seat in Seat}

    def opposite(column: str, cell: str) -> str:
        if column in _SEAT_COLUMNS and cell in moved:
            return moved[cell]
        return _OPPOSITE_CELLS.get(column, {}).get(cell, cell)

    return tuple(
        {_OPPOSITE_COLUMNS.get(column, column): opposite(column, cell) for column, cell in row.items()}
        for row in rows
    )
