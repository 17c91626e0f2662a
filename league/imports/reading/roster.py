"""A roster in a table: a row for each person, or for each team."""

import re

from league.errors import Unreadable
from league.files.tables import limits
from league.files.tables.cells import cell_fault, filled, yes_or_no
from league.files.tables.reader import Column, FileRow, read_table
from league.imports.planning.roster import Listed, RosterLine
from league.models import Player

MAX_ROWS = 10_000
COLUMNS = (
    Column(
        "name", ("player", "player name", "full name", "member", "member name", "person", "players", "names")
    ),
    Column("first_name", ("first", "given name", "forename")),
    Column("last_name", ("last", "surname", "family name")),
    Column("tag", ("told apart by",)),
    Column("email", ("email address", "mail")),
    Column("phone", ("phone number", "telephone", "tel", "mobile", "cell", "cell phone", "mobile phone")),
    Column("shown_as", ("shown in public as",)),
    Column("active", ("still plays",)),
    Column("team", ("team name", "teams")),
    Column("player_1", ("first player", "player one", "player a", "player 1 name", "name 1", "captain")),
    Column("player_2", ("second player", "player two", "player b", "player 2 name", "name 2", "partner")),
    Column("email_1", ("player 1 email",)),
    Column("phone_1", ("player 1 phone",)),
    Column("email_2", ("player 2 email", "partner email")),
    Column("phone_2", ("player 2 phone", "partner phone")),
)
_NAMING = {"name", "first_name", "last_name", "team", "player_1", "player_2"}
_SHOWN_AS = {word.casefold(): value for value, label in Player.ShownAs.choices for word in (value, label)}
_ROUNDED = re.compile(r"\d[.,]\d+e\+?\d+", re.IGNORECASE)


def read_roster(data: bytes, encoding: str = "") -> list[RosterLine]:
    table = read_table(data, COLUMNS, encoding)
    if not _NAMING.intersection(table.columns):
        raise Unreadable("No column has the names. Call it “name” for players, or “team” for teams.")
    if not table.rows:
        raise Unreadable("There is nobody under the names of the columns.")
    if len(table.rows) > MAX_ROWS:
        raise limits.too_large(f"The roster has more rows than the limit of {MAX_ROWS:,}.")
    return [_line(row) for row in table.rows]


def _line(row: FileRow) -> RosterLine:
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
    try:
        own = _contacts(row, "") | _contacts(row, "_1") | _choices(row)
        players = (Listed(first, own), Listed(second, _contacts(row, "_2")))
        if not (team or first or second):
            raise Unreadable("The row has no name.")
        if any(listed.details and not listed.name for listed in players):
            raise Unreadable(
                "The row has details of a player, but not their name. A team has none of its own."
            )
    except Unreadable as fault:
        return RosterLine(row.line, team or first, fault=fault.message)
    return RosterLine(row.line, team, tuple(listed for listed in players if listed.name))


def _contacts(row: FileRow, suffix: str) -> dict[str, str | bool]:
    email, phone = filled(row, f"email{suffix}").removeprefix("mailto:"), filled(row, f"phone{suffix}")
    if _ROUNDED.fullmatch(phone):
        raise cell_fault(row, f"phone{suffix}", "which a spreadsheet has rounded. Format the column as text.")
    phone = re.sub(r"^'|(?<=^\d{10})[.,]0+$", "", phone)
    return {name: value for name, value in (("email", email), ("phone", phone)) if value}


def _choices(row: FileRow) -> dict[str, str | bool]:
    choices: dict[str, str | bool] = {}
    if shown_as := filled(row, "shown_as").casefold():
        if shown_as not in _SHOWN_AS:
            raise cell_fault(row, "shown_as", "but should be name, initials or anonymous.")
        choices["shown_as"] = _SHOWN_AS[shown_as]
    if filled(row, "active"):
        if (active := yes_or_no(row, "active")) is None:
            raise cell_fault(row, "active", "but should be yes or no.")
        choices["active"] = active
    return choices
