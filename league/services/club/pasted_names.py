"""Players and teams from a typed or pasted list, one to a line. Those the club has already are found."""

import re
from collections.abc import Callable
from typing import TypeVar

from django.db.models import Q

from league.errors import Refused
from league.models import Account, Player, Team
from league.services.club.roster import add_player, add_team, change_team, name_key
from league.services.locks import changing_club
from league.services.permissions import require_director

MAX_LINES = 2000
MAX_LINE_LENGTH = 300

_BULLET = re.compile(r"^(?:\d{1,4}(?:[.)]\s|\t)|[-*•]\s)\s*")
_TAGGED = re.compile(r"(.+?)\s*\(([^()]+)\)")
_PARTNERS = re.compile(r"(?:[&,/+;\t]|\band\b)(?![^()]*\))", re.IGNORECASE)
_SUFFIX = re.compile(r",\s*(?=(?:jr|sr|ii|iii|iv)\b)", re.IGNORECASE)

T = TypeVar("T", Player, Team)


def add_listed_players(by: Account, text: str) -> list[Player]:
    """Find or add players from lines such as `Mary Smith` or `Mary Smith (Hearne)`."""
    return _each_line(by, text, find_or_add_player)


def add_listed_teams(by: Account, text: str) -> list[Team]:
    """Find or add teams from lines such as `Ann & Bo`, `Aces: Ann, Bo` or `Aces`, or pasted cells."""
    return _each_line(by, text, _team_on_line)


def find_or_add_player(by: Account, typed: str) -> Player:
    key = name_key(typed)
    if player := Player.objects.filter(key=key).first():
        return player
    if tagged := _TAGGED.fullmatch(typed.strip()):
        name, tag = tagged.groups()
        return Player.objects.filter(key=name_key(f"{name} ({tag})")).first() or add_player(
            by, name=name, tag=tag
        )
    namesakes = list(Player.objects.filter(key__startswith=f"{key} ("))
    if len(namesakes) > 1:
        raise Refused(f"Which {typed} is this? Write {' or '.join(map(str, namesakes))}.")
    return namesakes[0] if namesakes else add_player(by, name=typed)


def find_or_add_team(by: Account, name: str, players: list[Player]) -> Team:
    """Find or add a team: by its name if one is given, and otherwise by its two players."""
    first, second = [*players, None, None][:2]
    if not name:
        together = Q(first_player=first, second_player=second) | Q(first_player=second, second_player=first)
        team = Team.objects.filter(together).order_by("-active", "-id").first()
    elif (team := Team.objects.filter(key=name_key(name)).first()) and not set(players) <= set(team.players):
        if team.players:
            raise Refused(
                f"{team} already has other players: {' and '.join(map(str, team.players))}. "
                "Change the team on its own page, or give this one another name."
            )
        return change_team(by, team, first_player=first, second_player=second)
    return team or add_team(by, name=name, first_player=first, second_player=second)


def _team_on_line(by: Account, line: str) -> Team:
    if team := Team.objects.filter(key=name_key(line)).first():
        return team
    name, colon, rest = line.rpartition(":")
    parts = [part.strip() for part in _PARTNERS.split(_SUFFIX.sub(" ", rest)) if part.strip()]
    cells = [cell.strip() for cell in line.split("\t") if cell.strip()]
    if len(cells) == 3:
        name, *parts = cells
    elif not colon and len(parts) == 3:
        name, *parts = parts
    elif not colon and len(parts) <= 1:
        name, parts = line, []
    if len(parts) > 2:
        raise Refused("A team has two players. Write it as “Team name: Ann, Bo”.")
    return find_or_add_team(by, name.strip(), [find_or_add_player(by, part) for part in parts])


def _each_line(by: Account, text: str, read: Callable[[Account, str], T]) -> list[T]:
    require_director(by, "add players and teams")
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        raise Refused(f"The list has {len(lines):,} lines, and {MAX_LINES:,} is the most.", field="names")
    found: dict[T, int] = {}
    with changing_club():
        for number, typed in enumerate(lines, 1):
            if not (line := _BULLET.sub("", typed.strip())):
                continue
            try:
                if len(line) > MAX_LINE_LENGTH:
                    raise Refused(f"It is longer than {MAX_LINE_LENGTH} letters. Put one name on each line.")
                member = read(by, line)
                if member in found:
                    raise Refused(
                        f"{member} is also on line {found[member]}. If two people share a name, "
                        "add a word in brackets to one of them, as in “Mary Smith (Hearne)”."
                    )
            except Refused as refusal:
                raise Refused(f"Line {number}: {refusal}", field="names") from None
            found[member] = number
    return list(found)
