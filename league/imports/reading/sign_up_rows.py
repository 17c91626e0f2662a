"""Reading each sign-up, from a table's row or from a typed line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Any

from league import names
from league.errors import Unreadable
from league.files.tables.cells import FileRow, check_row, filled, tidy
from league.imports.reading.roster import contact, phone_number, why_nobody
from league.models.sign_ups import SignUp
from league.services.events.sign_ups import SIGN_UP_FIELDS

_PHONES = ("phone", "phone_1", "other_phone", "phone_2")
_EMAILS = ("email", "email_1", "email_2")
_EMAIL = re.compile(r"[^\s,;:<>()]+@[^\s,;<>()]+")
_PHONE = re.compile(r"\+?(?:\(\d{3}\) ?|\d)[\d ().-]{5,20}\d")
_WANTS_PARTNER = re.compile(
    r"\b(?:(?:i(?:['’]m| am)? )?(?:needs?|wants?|looking for|no) (?:an? )?partner"
    r"|partner (?:needed|wanted))\b",
    re.IGNORECASE,
)
# What people put where a name was asked for and they have none.
_NO_TEAM = re.compile(r"|no(?:ne| name)?(?: yet)?|na|n a|tb[ad]|not (?:sure|yet)")
_NO_NAME = re.compile(
    rf"{_NO_TEAM.pattern}|nobody|no one|unknown|any(?:one|body)?|solo|single"
    r"|(?:i )?(?:need(?:s|ed)?|looking(?: for)?|don t have|do not have)(?: one| someone)?(?: yet)?"
)
_NUMBER = re.compile(r"#?\d+(?:\.0+)?")
_MONEY = r"\$ ?\d+(?:\.\d\d)?"
_REMARK = re.compile(
    rf"(?:\b(?:(?:not |un)?paid|pd|owes)\b(?: {_MONEY}| \d{{1,3}}\b)?|{_MONEY}(?: paid)?)"
    r"(?:,? (?:in |by )?(?:cash|check(?: ?#? ?\d+)?))?(?=\s*(?:[,;)\t]|$))"
    r"|(?<![\d/-])(?:\d\d?/\d\d?/\d\d(?:\d\d)?|20\d\d-\d\d-\d\d)(?![\d/-])",
    re.IGNORECASE,
)
_EMPTY_BRACKETS = re.compile(r"[(<\[][ ,;]{0,9}[)>\]]")
_TITLE = re.compile(r"\b(?:sign[ -]?ups?|entries|tournament|registrations?)\b", re.IGNORECASE)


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


def from_table(rows: Sequence[FileRow], notes: list[str], *, of_teams: bool) -> list[SignUpRow]:
    """The sign-ups in a table's rows. What is left out, or is not read as it stands, is said in `notes`."""
    teams = [text for row in rows if (text := filled(row, "team")) and _person(row, 1)]
    numbered = len(set(teams)) > 1 and 2 * sum(bool(_NUMBER.fullmatch(team)) for team in teams) > len(teams)
    if others := dict.fromkeys(filter(None, (tidy(one[:60]) for row in rows for one in row.unread_headings))):
        notes.append(f"These columns go in the note: {', '.join(f'“{one}”' for one in others)}.")
    read = []
    for row in rows:
        team, person = filled(row, "team"), _person(row, 1)
        if (team or person) and (why := why_nobody(row, team, person)):
            notes.append(f"{row.place} is left out: {team or person}. {why}")
        else:
            read.append(_from_cells(row, of_teams=of_teams))
    read = _with_teammates_joined(read)
    if numbered:
        notes.append("The teams’ numbers go in the note. The site numbers teams as it enters them.")
        for one in (
            row.sign_up for row in read if _NUMBER.fullmatch(row.sign_up.team_name) and row.sign_up.name
        ):
            one.team_name, one.note = "", _joined([f"Team {one.team_name}", one.note])
    return read


def from_lines(text: str, notes: list[str], *, of_teams: bool) -> Iterator[SignUpRow]:
    for number, typed in enumerate(text.splitlines(), 1):
        place, line = f"Line {number}", names.without_bullet("\t".join(map(tidy, typed.split("\t"))))
        if len(line) > names.MAX_LINE_LENGTH:
            raise Unreadable(f"{place} is longer than {names.MAX_LINE_LENGTH} letters. Put one on each line.")
        if line and _is_heading(line):
            notes.append(f"{place} looks like a heading or a total, so it is left out: {line}")
        elif line:
            yield _from_line(place, line, of_teams=of_teams)


def _is_heading(line: str) -> bool:
    bare = line.removesuffix(":")  # With its colon, any team's name would pass for a heading.
    title = _TITLE.search(bare) and not (_PHONE.search(bare) or re.search(r"[&:,\t@]", bare))
    return bool(title or names.names_nobody(line) or why_nobody(FileRow(0, {"name": bare}), "", bare))


def _from_cells(row: FileRow, *, of_teams: bool) -> SignUpRow:
    team, first, second = _name(row, "team"), _person(row, 1), _person(row, 2)
    remarks = [row.cells.get("note", "")]
    if (name := _name(row, "name")) and "player_1" in row.cells:
        # “Name” beside both players is the team's.
        if "team" in row.cells or name == first:
            remarks.append("" if name == first else name)
        else:
            team = name
    if second.casefold() in ("yes", "y"):
        second, remarks = "", [*remarks, f"Partner: {second}"]
    doubt, has_players = "", row.cells.keys() & {"name", "player_1", "first_name"}
    if not of_teams:
        doubt = "Each player signs up alone, so the second name is only a note." if second else ""
        team, second, remarks = "", "", [*remarks, team, second]
    elif not (first or has_players):
        if (reading := names.read_team(team)[0]).players[1:2] and not reading.players[2:]:
            team, (first, second), doubt = reading
    elif not second:
        first = _trimmed(_WANTS_PARTNER.sub("", first))
        reading = names.read_team(first)[0]
        whole = names.partners_in(first) or all(map(names.looks_like_a_person, reading.players))
        if len(reading.players) == 2 and whole and not (team and reading.team):
            team, (first, second), doubt = team or reading.team, reading.players, reading.doubt
        elif len(reading.players) > 1 and re.search("[&/+]", first):
            doubt = "This may be more than one person."
    if team and not first and has_players:
        doubt = "It names no players. If it is a heading, take it out."
    for person in filter(None, (first, second)):
        doubt = doubt or names.read_person(person[: names.MAX_LINE_LENGTH])[0].doubt
    fault = ""
    try:
        check_row(row)
        phones = [phone_number(row, column) for column in _PHONES]
    except Unreadable as error:
        phones = [filled(row, column) for column in _PHONES]
        fault = error.message.removeprefix(f"{row.place}: ").replace("_", " ")
    headings = row.unread_headings or [""] * len(row.unread)
    remarks += map(_labeled, headings, row.unread)
    emails = [one for column in _EMAILS for one in re.split(r"[,;] ?", contact(row, column))]
    sign_up = _sign_up(team, (first, second), phones, emails, remarks, of_teams=of_teams)
    return SignUpRow(row.place, sign_up, doubt, fault[:1].upper() + fault[1:])


def _person(row: FileRow, place: int) -> str:
    """The first or second player's name, whether it has one column or two."""
    whole, suffix = _name(row, f"player_{place}"), "" if place == 1 else "_2"
    if place == 1 and "player_1" not in row.cells:
        whole = _name(row, "name")
    given, last = _name(row, f"first_name{suffix}"), _name(row, f"last_name{suffix}")
    if given:
        return whole or f"{given} {last}".strip()
    return whole if whole.endswith(last) else f"{whole} {last}".strip()


def _name(row: FileRow, column: str) -> str:
    text = filled(row, column)
    words = " ".join(names.name_words(text[:60]))
    nothing = _NO_TEAM if column == "team" else _NO_NAME
    return "" if nothing.fullmatch(words) or _WANTS_PARTNER.fullmatch(text.strip("().!")) else text


def _with_teammates_joined(rows: list[SignUpRow]) -> list[SignUpRow]:
    """Make one sign-up of two people who have a row each and name the same team."""
    singles = defaultdict(list)
    for row in rows:
        if row.sign_up.needs_partner and row.sign_up.team_name:
            singles[names.unmarked_key(row.sign_up.team_name)].append(row)
    joined: dict[str, SignUpRow | None] = {}
    for first, second in (found for found in singles.values() if len(found) == 2):
        two = one, other = first.sign_up, second.sign_up
        if names.name_key(one.name) != names.name_key(other.name):
            parts = ([getattr(each, name) for each in two] for name in ("name", "phone", "email", "note"))
            people, phones, emails, notes = parts
            team = _sign_up(one.team_name, people, phones, emails, notes, of_teams=True)
            doubt = f"{second.place} names the same team, so the two are taken for partners."
            joined[first.place] = replace(first, sign_up=team, doubt=doubt, fault=first.fault or second.fault)
            joined[second.place] = None
    return list(filter(None, (joined.get(row.place, row) for row in rows)))


def _from_line(place: str, line: str, *, of_teams: bool) -> SignUpRow:
    emails, line = _EMAIL.findall(line), _EMAIL.sub("", line)
    remarks, line = _REMARK.findall(line), _REMARK.sub("", line)
    phones, line = _PHONE.findall(line), _PHONE.sub("", line)
    line, alone = _WANTS_PARTNER.subn("", line)
    line = _trimmed(line)
    one_person = not of_teams or (alone and ":" not in line)
    team, people, doubt = (names.read_person(line) if one_person else names.read_team(line))[0]
    if not people and team == line and names.looks_like_a_person(team):
        team, people, doubt = "", (team,), f"If this is a team’s name, write “{team}:”."
    people = tuple(one for one in people if not _NO_NAME.fullmatch(" ".join(names.name_words(one))))
    sign_up = _sign_up(team, people[:2], phones, emails, [*people[2:], *remarks], of_teams=of_teams)
    fault = f"A team has two players, and “{people[2]}” would be a third." if people[2:] else ""
    return SignUpRow(place, sign_up, doubt, fault)


def _sign_up(
    team: str,
    people: Sequence[str],
    phones: Iterable[str],
    emails: Iterable[str],
    remarks: Iterable[str],
    *,
    of_teams: bool,
) -> SignUp:
    """A sign-up with the first phone number and email address. Any others go in its note."""
    first, second = [*map(tidy, people), "", ""][:2]
    phone, *more_phones = [*filter(None, phones), ""]
    email, *more_emails = [*filter(None, emails), ""]
    return SignUp(
        team_name=tidy(team),
        name=first,
        partner=second,
        needs_partner=of_teams and bool(first) and not second,
        phone=phone,
        email=email,
        note=_joined([*remarks, *(one for one in (*more_phones, *more_emails) if one not in (phone, email))]),
    )


def _trimmed(text: str) -> str:
    """Text without the punctuation that stood round what has been taken out of it."""
    return _EMPTY_BRACKETS.sub("", text).strip(" \t,;/-–—")


def _labeled(heading: str, text: str) -> str:
    """A cell with its heading, without which “Yes” would say nothing."""
    label = shorten(tidy(heading[:200]).rstrip(":"), 40, placeholder="…")
    return f"{label}{'' if label.endswith('?') else ':'} {text}" if label else text


def _joined(remarks: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, remarks)))
