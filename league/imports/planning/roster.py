"""What a roster would add and correct. An empty cell never erases what the club has."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from league.errors import Refused, Unreadable
from league.files.tables.cells import FileRow
from league.imports.planning.credit import find_credits
from league.imports.planning.names import Directory, PlayerDraft, TeamDraft, check_field, key_of
from league.imports.planning.plans import Ask, Fate, ImportPlan, ask_for
from league.models import ImportRow
from league.names import read_person

_BETWEEN_CONTACTS = {"email": re.compile(r"[;,/\s]+(?:(?:and|or|&) )?"), "phone": re.compile(r" ?; ?| / ")}
_LABELS = {"shown_as": "shown in public as", "active": "still plays"}


@dataclass(frozen=True)
class Listed:
    name: str
    details: Mapping[str, str | bool]  # By the player's own fields.


@dataclass(frozen=True)
class RosterLine:
    """A person, a team, or a team with one or both of its players."""

    source: FileRow
    team: str = ""
    players: tuple[Listed, ...] = ()
    left_out: str = ""  # Why it is not imported.
    fault: str = ""
    ask: Ask | None = None
    warning: str = ""


def plan_roster(lines: Iterable[RosterLine], names: Directory, *, credit: bool) -> ImportPlan:
    planner = _RosterPlanner(names)
    plan = ImportPlan(names, [planner.read(line) for line in lines])
    planner.regroup()
    plan.credits = list(find_credits(planner.listed))
    for offer in plan.credits if credit else ():
        if (row := planner.listed[offer.team][1]).fate != Fate.FAULT:
            row.fate = Fate.CORRECTION
            row.notes.append(f"Credited to {offer}.")
    return plan


class _RosterPlanner:
    def __init__(self, names: Directory) -> None:
        self._names = names
        self._met: dict[PlayerDraft | TeamDraft, int] = {}
        self._said: dict[tuple[PlayerDraft, str], tuple[str | bool, int]] = {}
        self.listed: dict[TeamDraft, tuple[list[PlayerDraft], ImportRow]] = {}

    def read(self, line: RosterLine) -> ImportRow:
        players = " & ".join(listed.name for listed in line.players)
        subject = line.team if line.team == players else ": ".join(filter(None, (line.team, players)))
        source = line.source
        row = ImportRow(key=source.key, tab=source.tab, line=source.line, last_line=source.line)
        row.fate, row.subject = Fate.UNCHANGED, subject[:300]
        if line.left_out:
            row.fate, row.notes = Fate.LEFT_OUT, [line.left_out]
            return row
        if line.warning:
            row.warnings.append(line.warning)
        try:
            if line.fault:
                raise Refused(line.fault)
            self._take(line, row)
        except Unreadable:
            raise
        except Refused as refusal:
            ask = line.ask or ask_for(
                source, refusal.field if source.cells.get(refusal.field or "") else None
            )
            row.fate, row.notes, row.ask = Fate.FAULT, [refusal.message], ask and ask._asdict()
        return row

    def regroup(self) -> None:
        """Give teams their listed players. Call last, since the two may be on separate lines."""
        for team, (players, row) in self.listed.items():
            if row.fate == Fate.FAULT or set(players) <= set(team.players):
                continue
            both = list(dict.fromkeys([*team.players, *players]))
            if len(both) > 2 and len(players) < 2:
                row.fate = Fate.FAULT
                row.notes = [f"{team} already has {_both(team.players)}. To change that, list both players."]
                continue
            now = both if len(both) <= 2 else players
            if team.row.pk:
                team.regrouped, row.fate = True, Fate.CORRECTION
                row.notes.append(f"{team} becomes {_both(now)}, in place of {_both(team.players)}.")
            team.players = now

    def _take(self, line: RosterLine, row: ImportRow) -> None:
        people = self._people(line.players[0], row) if len(line.players) == 1 else line.players
        players = [self._names.player(listed.name) for listed in people]
        if len(set(players)) < len(players):
            raise Refused("A team needs two different players.")
        for player, listed in zip(players, people, strict=True):
            if not line.team and len(players) == 1 and player in self._met:
                row.warnings.append(
                    f"{player} is also on line {self._met[player]}, and is taken as one person."
                )
            self._meet(player, row)
            for name, value in listed.details.items():
                self._set(player, name, value, row)
        if line.team or len(line.players) == 2:
            self._take_team(line.team, players, row)

    def _take_team(self, name: str, players: Sequence[PlayerDraft], row: ImportRow) -> None:
        team = self._names.team(name, players)
        for player in team.players:
            self._meet(player, row)
        self._meet(team, row)
        others = len(team.players) == 2 and not set(players) <= set(team.players)
        if others and self._names.was_called(team, name):  # It may have been merged into this one.
            row.warnings.append(f"{name} is now {team}, which keeps {_both(team.players)}.")
            return
        earlier = self.listed[team][0] if team in self.listed else []
        if len(listed_so_far := list(dict.fromkeys([*earlier, *players]))) > 2:
            raise Refused(f"A team has two players, and earlier lines give {team} {_both(earlier)}.")
        self.listed[team] = listed_so_far, row

    def _people(self, listed: Listed, row: ImportRow) -> Sequence[Listed]:
        """One person, or the two of “Tom & Sue Elm”. Two addresses or numbers are one for each."""
        is_one = self._names.verbatim or self._names.is_member(listed.name)
        names = (listed.name,) if is_one else read_person(listed.name)[-1].players
        names = names if len(names) == 2 else (listed.name,)
        details = [dict(listed.details) for _ in names]
        for field, between in _BETWEEN_CONTACTS.items():
            parts = [part for part in between.split(str(listed.details.get(field, ""))) if part]
            if len(parts) < 2 or (field == "email" and not all("@" in part for part in parts)):
                continue
            if field == "email" or len(names) > 1:
                for own, part in zip(details, parts, strict=False):
                    own[field] = part
                if spare := parts[len(names) :]:
                    row.warnings.append(f"A member has one {field}, so {', '.join(spare)[:100]} is not kept.")
        return [*map(Listed, names, details)]

    def _meet(self, member: PlayerDraft | TeamDraft, row: ImportRow) -> None:
        """Note the first line that names a member, and say there if they are new."""
        if member not in self._met and member.row.pk is None:
            row.notes.append(f"New {member.kind}: {member}.")
            row.fate = Fate.NEW if row.fate == Fate.UNCHANGED else row.fate
        self._met.setdefault(member, row.line)

    def _set(self, player: PlayerDraft, name: str, value: str | bool, row: ImportRow) -> None:
        label = _LABELS.get(name, name)
        if isinstance(value, str):
            check_field(name, value)
        first, line = self._said.setdefault((player, name), (value, row.line))
        if not _same(name, first, value):
            raise Refused(
                f"{player} is also on line {line}, where “{label}” differs. If two people share a name, "
                "add a word in brackets to one of them, as in “Mary Smith (Hearne)”."
            )
        was = getattr(player.row, name)
        if line != row.line or _same(name, was, value):
            return
        if player.row.pk is None and name != "shown_as":
            setattr(player.row, name, value)
        else:
            player.changes[name] = value  # Initials also rename teams, which the roster's service sees to.
        if player.row.pk:
            row.fate = Fate.CORRECTION
            row.notes.append(f"{player}, {label}: {_shown(value)} in place of {_shown(was)}.")


def _same(name: str, one: str | bool, other: str | bool) -> bool:
    if name == "phone":
        return [*filter(str.isalnum, str(one))] == [*filter(str.isalnum, str(other))]
    return key_of(str(one)) == key_of(str(other))


def _shown(value: str | bool) -> str:
    return {True: "yes", False: "no", "": "nothing"}.get(value, f"“{value}”")


def _both(players: list[PlayerDraft]) -> str:
    return " and ".join(map(str, players)) or "nobody"
