"""A roster in a table: a row for each person, or for each team."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import islice

from league.errors import Unreadable
from league.files.tables import limits
from league.files.tables.cells import FileRow, cell_fault, check_row, filled, flag
from league.files.tables.headers import Column, Headings
from league.imports.planning.plans import ask_for, why_left_out
from league.imports.planning.roster import Listed, RosterLine
from league.models import Import, Player
from league.names import heads_a_section, name_words, names_nobody

MAX_ROWS = 10_000
_NAMING = {"name", "first_name", "last_name", "team", "player_1", "player_2"}


def _lacks_names(columns: Collection[str]) -> str:
    return "" if _NAMING.intersection(columns) else "No column has the names of the players or the teams."


ROSTER_HEADINGS = Headings(
    (
        Column(
            "name",
            ("player", "player name", "full name", "member", "member name", "person", "players", "names"),
        ),
        Column("first_name", ("first", "given name", "forename")),
        Column("last_name", ("last", "surname", "family name")),
        Column("tag", ("told apart by",)),
        Column("email", ("email address", "mail")),
        Column(
            "phone",
            ("phone number", "telephone", "tel", "mobile", "cell", "cell phone", "mobile phone"),
            loosely=("phone no", "cell number", "mobile number", "contact number"),
        ),
        Column("other_phone", ("home phone",), loosely=("home number", "landline", "work phone")),
        Column("shown_as", ("shown in public as",)),
        Column("active", ("still plays",)),
        Column("team", ("team name", "teams")),
        Column("player_1", ("first player", "player one", "player a", "player 1 name", "name 1", "captain")),
        Column("player_2", ("second player", "player two", "player b", "player 2 name", "name 2", "partner")),
        Column("email_1", ("player 1 email",)),
        Column("phone_1", ("player 1 phone",)),
        Column("email_2", ("player 2 email", "partner email")),
        Column("phone_2", ("player 2 phone", "partner phone")),
    ),
    lacks=_lacks_names,
)
_SHOWN_AS = {word.casefold(): value for value, label in Player.ShownAs.choices for word in (value, label)}
_ROUNDED = re.compile(r"\d[.,]\d+e\+?\d+", re.IGNORECASE)
_NO_CONTACT = re.compile(r"|no(?:ne)?(?: e ?mail| phone)?|na|n a|unknown|unlisted|tbd")
_FOOTER = re.compile(
    r"(?:grand )?totals?(?: (?:members|players|teams|paid))?\W*\d*|\d+ (?:members|players|teams)\b.*"
    r"|(?:last )?(?:updated|revised|printed|as of)\b.*\d.*|page \d.*|notes?:.*|\* ?=.*",
    re.IGNORECASE,
)


def read_roster(upload: Import, rows: Iterable[FileRow]) -> list[RosterLine]:
    lines = [_line(row, upload.left_out.get(row.key)) for row in islice(rows, MAX_ROWS + 1)]
    if not lines:
        raise Unreadable("There is nobody under the names of the columns.")
    if len(lines) > MAX_ROWS:
        raise limits.too_large(f"The roster has more rows than the limit of {MAX_ROWS:,}.")
    in_capitals = [line for line in lines if line.players and line.players[0].name.isupper()]
    if 2 * len(in_capitals) > sum(bool(line.players) for line in lines):
        return lines
    return [*map(_doubting_capitals, lines)]


def _doubting_capitals(line: RosterLine) -> RosterLine:
    """A line, with a warning if all that it has is a name in capitals."""
    match line.players:
        case [Listed(name, details)] if name.isupper() and len(name) > 3 and not (details or line.team):
            return replace(line, warning="It is in capitals, so may be a heading. If it is, leave it out.")
    return line


def _line(row: FileRow, left_out: bool | None) -> RosterLine:
    team = filled(row, "team")
    in_parts = " ".join(filter(None, (filled(row, "first_name"), filled(row, "last_name"))))
    name = filled(row, "name") or in_parts
    if "last_name" in row.cells and "first_name" not in row.cells:
        name = " ".join(filter(None, (filled(row, "name"), in_parts)))  # "Name" beside "Surname"
    if "player_1" in row.cells and "team" not in row.cells:
        team, name = name, ""  # "Name" beside the two players is the team's.
    first, second = filled(row, "player_1") or name, filled(row, "player_2")
    if first and (tag := filled(row, "tag").strip("()")) and not first.endswith(f"({tag})"):
        first = f"{first} ({tag})"
    if reason := why_left_out(left_out, why_nobody(row, team, first)):
        return RosterLine(row, ", ".join(filter(None, (*row.cells.values(), *row.unread))), left_out=reason)
    line = RosterLine(row, team)
    try:
        check_row(row)
        own = _contacts(row, "") | _contacts(row, "_1") | _choices(row)
        players = (Listed(first, own), Listed(second, _contacts(row, "_2")))
        if not (team or first or second):
            raise Unreadable("The row has no name.")
        if any(listed.details and not listed.name for listed in players):
            raise Unreadable(
                "The row has details of a player, but not their name. A team has none of its own."
            )
    except Unreadable as fault:
        return RosterLine(row, team or first, fault=fault.message, ask=ask_for(row, fault.field))
    return replace(line, players=tuple(listed for listed in players if listed.name))


def why_nobody(row: FileRow, team: str, person: str) -> str:
    """Why a row is left out as naming no team or person, or nothing if it names one."""
    name = team or person
    texts = [text for column in row.cells if (text := filled(row, column))]
    if not (texts or row.fault):
        return "It has nothing in the columns that are read."
    alone = all(text == name or text.isdecimal() for text in texts)
    in_parts = "last_name" in row.cells and len(texts) == 2 and texts[1].isdecimal()
    if in_parts and _FOOTER.fullmatch(" ".join(texts)[:300]):
        return "It is a row of totals."
    heading = names_nobody(name) or heads_a_section(name, of_teams=bool(team))
    if alone and name and not row.verbatim and (heading or _FOOTER.fullmatch(name[:300])):
        return "It looks like a heading or a note, not a name."
    return ""


def _contacts(row: FileRow, suffix: str) -> dict[str, str | bool]:
    email = contact(row, f"email{suffix}")
    phone = phone_number(row, f"phone{suffix}" if suffix or contact(row, "phone") else "other_phone")
    return {name: value for name, value in (("email", email), ("phone", phone)) if value}


def phone_number(row: FileRow, column: str) -> str:
    """A phone number, without what a spreadsheet adds to one."""
    if _ROUNDED.fullmatch(phone := contact(row, column)):
        raise cell_fault(row, column, "which a spreadsheet has rounded. Format the column as text.")
    return re.sub(r"^'|(?<=^\d{10})[.,]0+$", "", phone)


def contact(row: FileRow, column: str) -> str:
    """An address or a number. A word such as “none” is neither."""
    text = filled(row, column).removeprefix("mailto:")
    return "" if "@" not in text and _NO_CONTACT.fullmatch(" ".join(name_words(text[:40]))) else text


def _choices(row: FileRow) -> dict[str, str | bool]:
    choices: dict[str, str | bool] = {}
    if shown_as := filled(row, "shown_as").casefold():
        if shown_as not in _SHOWN_AS:
            raise cell_fault(row, "shown_as", "but should be name, initials or anonymous.")
        choices["shown_as"] = _SHOWN_AS[shown_as]
    if filled(row, "active"):
        choices["active"] = flag(row, "active")
    return choices
