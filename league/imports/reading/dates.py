"""The dates of a file's games, which all have the day first or all the month."""

import datetime
from collections.abc import Sequence

from league.errors import Unreadable
from league.files.tables.cells import (
    AmbiguousDate,
    FileRow,
    calendar_date,
    date_readings,
    day_comes_first,
    filled,
)
from league.models import Import, Round

_COLUMNS = ("date", "played_on")


class Dates:
    """Reads each spelling once, since an event's date is on hundreds of rows."""

    def __init__(self, rows: Sequence[FileRow], upload: Import) -> None:
        self._event, self._day_first = upload.event, upload.day_first
        self._read: dict[str, datetime.date] = {}
        rounds = Round.objects.published().filter(stage__event=upload.event_id or 0)
        self._drawn = bool(self._event) and rounds.exclude(draw=None).exists()
        for column in _COLUMNS:
            spellings = {row.cells.get(column, ""): row for row in reversed(rows)}
            if self._day_first is None:
                self._day_first = day_comes_first(
                    sorted(spellings.values(), key=lambda row: row.line), column
                )
            if self._day_first is None and self._event:
                # The chosen event's own days may show which is meant.
                days = {self._event.date, *rounds.exclude(date=None).values_list("date", flat=True)}
                month_first, day_first = (
                    sum(date_readings(text)[order] in days for text in spellings) for order in (0, 1)
                )
                self._day_first = None if month_first == day_first else day_first > month_first

    def of(self, row: FileRow, column: str, warnings: list[str]) -> datetime.date | None:
        """A cell's date. Where the event is chosen its games need none, so a bad one is only warned of."""
        if not (text := filled(row, column)):
            return None
        try:
            if text not in self._read:
                self._read[text] = calendar_date(row, column, day_first=self._day_first)
        except Unreadable as fault:
            if not self._event or column != "date" or (isinstance(fault, AmbiguousDate) and not self._drawn):
                raise
            warnings.append(f"The date “{text[:40]}” is not understood, so the game has the event’s own.")
            return None
        return self._read[text]
