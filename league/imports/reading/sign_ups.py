"""Sign-ups in a spreadsheet or a pasted list: what each row would add, and what is wrong with it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from league import names
from league.errors import Refused, Unreadable
from league.files.tables.cells import FileRow, tidy
from league.files.tables.headers import Column
from league.files.tables.reader import read_table
from league.imports.reading.roster import ROSTER_HEADINGS
from league.limits import MAX_ENTRANTS
from league.models import Account, Event
from league.models.sign_ups import SignUp
from league.queries.events.sign_ups import identity
from league.services.events.sign_ups import SIGN_UP_FIELDS, add_sign_ups, checked_sign_up

MAX_BYTES = 2 * 1024 * 1024
_HEADINGS = replace(
    ROSTER_HEADINGS, columns=(*ROSTER_HEADINGS.columns, Column("note", ("notes", "comment", "comments")))
)
_EMAIL = re.compile(r"[^\s,;<>]+@[^\s,;<>]+")
_PHONE = re.compile(r"\+?\(?\d[\d ().-]{5,20}\d")
_WANTS_PARTNER = re.compile(r"\(?\b(?:i )?needs? (?:a )?partner\b\)?", re.IGNORECASE)


@dataclass(frozen=True)
class SignUpRow:
    place: str
    sign_up: SignUp  # Unsaved.
    doubt: str = ""
    fault: str = ""
    known: bool = False  # The event has it, or an earlier row does.

    @property
    def fields(self) -> dict[str, Any]:
        return {name: getattr(self.sign_up, name) for name in SIGN_UP_FIELDS}


@dataclass(frozen=True)
class SignUpSheet:
    rows: list[SignUpRow]
    notes: list[str]  # Which tabs and lines were left out.

    @property
    def faults(self) -> list[SignUpRow]:
        return [row for row in self.rows if row.fault]

    def as_cells(self) -> str:
        """The rows as pasted cells, for a director to correct and have read again."""
        columns = ("team_name", "name", "partner", "phone", "email", "note")
        table = [("Team", "Player 1", "Player 2", "Phone", "Email", "Note")]
        cells = [*table, *([getattr(row.sign_up, name) for name in columns] for row in self.rows)]
        return "\n".join("\t".join(map(_quoted, row)) for row in cells)


def read_sign_ups(event: Event, source: bytes | str) -> SignUpSheet:
    """Read a file, or pasted text. Text with no row of headings has one sign-up on each line."""
    data = source.encode() if isinstance(source, str) else source
    if len(data) > MAX_BYTES:
        raise Unreadable(f"A list of sign-ups can be {MAX_BYTES // 1024**2} MB at most.")
    notes: list[str] = []
    if isinstance(source, str) and not _has_headings(source):
        read = _from_lines(source, notes, of_teams=event.of_teams)
    else:
        table = read_table(data, _HEADINGS)
        notes += table.notes
        read = (_from_cells(row, of_teams=event.of_teams) for row in table.rows)
    rows = list(islice(read, MAX_ENTRANTS + 1))
    if not 0 < len(rows) <= MAX_ENTRANTS:
        raise Unreadable(f"Give from 1 to {MAX_ENTRANTS:,} sign-ups, one to a row.")
    seen = set(map(identity, event.sign_ups.all()))
    for index, row in enumerate(rows):
        rows[index] = replace(row, fault=row.fault or _fault(event, row), known=identity(row.sign_up) in seen)
        seen.add(identity(row.sign_up))
    return SignUpSheet(rows, notes)


def import_sign_ups(by: Account, event: Event, sheet: SignUpSheet) -> list[SignUp]:
    """Add the rows that the event lacks. A sheet with a fault adds none."""
    if sheet.faults:
        raise Refused(f"{sheet.faults[0].place}: {sheet.faults[0].fault}")
    return add_sign_ups(by, event, [row.fields for row in sheet.rows if not row.known])


def _has_headings(text: str) -> bool:
    with suppress(StopIteration):
        first = next(filter(str.strip, text.splitlines()))[: names.MAX_LINE_LENGTH]
        columns = set(_HEADINGS.columns_of(re.split(r"[\t,;]", first))) - {""}
        return len(columns) > 1
    return False


def _from_cells(row: FileRow, *, of_teams: bool) -> SignUpRow:
    cells = {name: text for name, text in row.cells.items() if text}

    def take(*columns: str) -> str:
        return next((cells.pop(name) for name in columns if name in cells), "")

    team, doubt = take("team") if of_teams else "", ""
    first = take("player_1", "name") or f"{take('first_name')} {take('last_name')}".strip()
    second = take("player_2") if of_teams else ""
    if of_teams and not second and names.partners_in(first):
        reading = names.read_team(first)[0]
        if len(reading.players) == 2 and not reading.team:
            (first, second), doubt = reading.players, reading.doubt
    if _WANTS_PARTNER.fullmatch(second) or names.names_nobody(second):
        second = ""
    sign_up = SignUp(
        team_name=team,
        name=first,
        partner=second,
        needs_partner=of_teams and bool(first) and not second,
        phone=take("phone", "phone_1", "other_phone", "phone_2"),
        email=take("email", "email_1", "email_2"),
    )
    sign_up.note = "; ".join(filter(None, [take("note"), *cells.values(), *row.unread]))
    return SignUpRow(row.place, sign_up, doubt)


def _from_lines(text: str, notes: list[str], *, of_teams: bool) -> Iterator[SignUpRow]:
    for number, typed in enumerate(text.splitlines(), 1):
        place, line = f"Line {number}", names.without_bullet(typed)
        if len(line) > names.MAX_LINE_LENGTH:
            raise Unreadable(f"{place} is longer than {names.MAX_LINE_LENGTH} letters. Put one on each line.")
        if line and names.names_nobody(line):
            notes.append(f"{place} looks like a heading, so it is left out: {line}")
        elif line:
            yield _from_line(place, line, of_teams=of_teams)


def _from_line(place: str, line: str, *, of_teams: bool) -> SignUpRow:
    emails, line = _EMAIL.findall(line), _EMAIL.sub("", line)
    phones, line = _PHONE.findall(line), _PHONE.sub("", line)
    line, alone = _WANTS_PARTNER.subn("", line)
    line = line.strip(" \t,;<>-–—")
    reading = (names.read_team(line) if of_teams and not alone else names.read_person(line))[0]
    team, people, doubt = reading
    if not people and team == line and names.looks_like_a_person(team):
        team, people, doubt = "", (team,), f"If this is a team’s name, write “{team}:”."
    first, second, *others = [*map(tidy, people), "", ""]
    sign_up = SignUp(
        team_name=tidy(team),
        name=first,
        partner=second,
        needs_partner=of_teams and bool(first) and not second,
        phone=next(iter(phones), ""),
        email=next(iter(emails), ""),
        note="; ".join(filter(None, [*others, *phones[1:], *emails[1:]])),
    )
    return SignUpRow(place, sign_up, doubt, "A team has two players." if any(others) else "")


def _fault(event: Event, row: SignUpRow) -> str:
    try:
        checked_sign_up(event, row.fields)
    except Refused as refusal:
        return refusal.message
    return ""


def _quoted(cell: str) -> str:
    return '"{}"'.format(cell.replace('"', '""')) if '"' in cell else cell
