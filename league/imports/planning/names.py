"""The club's players and teams by the names that a file calls them, with those that the file would add."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from league.errors import Refused
from league.files.tables.limits import too_large
from league.limits import MAX_NAME_LENGTH
from league.models import Account, Player, Team
from league.services.club.roster import change_player, change_team, name_key

MAX_NEW_NAMES = 5000
# Out of 100. One wrong letter in a name of seven still passes.
_ALIKE = 85
_TAGGED = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_BETWEEN_PARTNERS = re.compile(r"(?:[&/+]| and )(?![^()]*\))", re.IGNORECASE)

key_of = lru_cache(maxsize=8192)(name_key)


class NearMiss(NamedTuple):
    kind: str  # "player" or "team"
    written: str
    like: str
    accepted: bool = False


@dataclass(eq=False)
class PlayerDraft:
    row: Player
    mentions: int = 0
    changes: dict[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return str(self.row)


@dataclass(eq=False)
class Pair:
    row: Team
    players: list[PlayerDraft]
    mentions: int = 0
    regrouped: bool = False

    def __str__(self) -> str:
        return self.row.name


# Rows that are not saved yet cannot be keys, so these stand for them.
Member = PlayerDraft | Pair


def partners_in(written: str) -> list[str]:
    """The two names in “Ann & Bo”, or none."""
    parts = [part.strip() for part in _BETWEEN_PARTNERS.split(written[:300])]
    return parts if len(parts) == 2 and all(any(map(str.isalpha, part)) for part in parts) else []


def roster_state() -> object:
    """A snapshot of the roster, which differs once anything on it has changed."""
    return list(Player.objects.order_by("pk").values_list()), list(Team.objects.order_by("pk").values_list())


class Directory:
    """Players and teams by name, whatever its case or spacing. Other likenesses must be accepted."""

    def __init__(self, accepted: Iterable[NearMiss]) -> None:
        self.state = roster_state()
        self.players = {row.pk: PlayerDraft(row) for row in Player.objects.all()}
        self.pairs = {
            row.pk: Pair(row, [self.players[pk] for pk in (row.first_player_id, row.second_player_id) if pk])
            for row in Team.objects.order_by("active", "id")
        }
        self.new_players: list[PlayerDraft] = []
        self.new_pairs: list[Pair] = []
        # An export has a member's initials where the club has their name.
        self._players = {key_of(one.row.public_name): one for one in self.players.values()}
        self._players |= {one.row.key: one for one in self.players.values()}
        self._pairs = {one.row.key: one for one in self.pairs.values()}
        self._together = {frozenset(one.players): one for one in self.pairs.values()}
        self._accepted = {(one.kind, key_of(one.written)): one for one in accepted}
        self._used: dict[NearMiss, None] = {}

    def player(self, written: str) -> PlayerDraft:
        if key_of(written) not in self._players:
            written = self._meant("player", written)
        player = self._players.get(key_of(written)) or self._add_player(written)
        player.mentions += 1
        return player

    def pair(self, written: str, players: Sequence[PlayerDraft] = ()) -> Pair:
        """A team by its name, or with no name by its players. A new one gets `players` as its own."""
        if key_of(written) not in self._pairs:
            written = self._meant("team", written)
        pair = self._pairs.get(key_of(written))
        if pair is None:
            if self._names_its_players(written, players):
                written, players = "", [self.player(part) for part in partners_in(written)]
            if not written and len(set(players)) != 2:
                raise Refused("A team needs a name, or two different players.")
            pair = None if written else self._together.get(frozenset(players))
            pair = pair or self._add_pair(written, players)
        pair.mentions += 1
        return pair

    def near_misses(self) -> list[NearMiss]:
        """Accepted near misses, then each new name that is like a known one or a commoner new one."""
        named = [pair for pair in self.new_pairs if not pair.row.named_for_players]
        return [
            *self._used,
            *_near_misses("player", self.new_players, self.players.values()),
            *_near_misses("team", named, self.pairs.values()),
        ]

    def store(self, by: Account) -> None:
        """Save the new and changed players and teams. Call with the club locked."""
        Player.objects.bulk_create(player.row for player in self.new_players)
        for pair in self.new_pairs:
            pair.row.first_player, pair.row.second_player = lineup(pair.players)
        Team.objects.bulk_create(pair.row for pair in self.new_pairs)
        for pair in self.pairs.values():
            if pair.regrouped:
                first, second = lineup(pair.players)
                change_team(by, pair.row, first_player=first, second_player=second)
        for player in (*self.players.values(), *self.new_players):
            if player.changes:
                change_player(by, player.row, **player.changes)

    def _meant(self, kind: str, written: str) -> str:
        followed = set()
        while (miss := self._accepted.get((kind, key_of(written)))) and miss not in followed:
            followed.add(miss)
            self._used[miss] = None
            written = miss.like
        return written

    def _names_its_players(self, written: str, players: Sequence[PlayerDraft]) -> bool:
        """Whether a team's name lists its players, as “Ann Lee & Bo Diaz” does but not “Salt & Pepper”."""
        if not (parts := partners_in(written)):
            return False
        known = [self._players.get(key_of(part)) for part in parts]
        if players:
            return any(player in players for player in known)
        return all(player or " " in part for player, part in zip(known, parts, strict=True))

    def _add_player(self, written: str) -> PlayerDraft:
        self._check_room()
        tagged = _TAGGED.fullmatch(written[:300])
        row = Player(name=tagged[1], tag=tagged[2]) if tagged else Player(name=written)
        row.key, row.public_name = key_of(str(row)), str(row)
        if row.key in self._players:
            return self._players[row.key]
        for part in ("name", "tag"):
            check_field(part, getattr(row, part))
        self._players[row.key] = player = PlayerDraft(row)
        self.new_players.append(player)
        return player

    def _add_pair(self, written: str, players: Sequence[PlayerDraft]) -> Pair:
        self._check_room()
        if len(written) > MAX_NAME_LENGTH:
            raise Refused(f"A team’s name can be {MAX_NAME_LENGTH} letters long at most.")
        name = written or " & ".join(player.row.public_name for player in players)
        pair = Pair(Team(name=name, key=key_of(name), named_for_players=not written), list(players))
        self._pairs.setdefault(pair.row.key, pair)
        self._together.setdefault(frozenset(players), pair)
        self.new_pairs.append(pair)
        return pair

    def _check_room(self) -> None:
        if len(self.new_players) + len(self.new_pairs) >= MAX_NEW_NAMES:
            raise too_large(f"The file has more new names than the limit of {MAX_NEW_NAMES:,}.")


def lineup(players: Sequence[PlayerDraft]) -> tuple[Player | None, Player | None]:
    first, second = [*(player.row for player in players), None, None][:2]
    return first, second


def check_field(name: str, value: str) -> None:
    """Refuse a value for one of a player's fields, by the model's own validation."""
    others = [one.name for one in Player._meta.fields if one.name != name]
    try:
        Player(**{name: value}).clean_fields(exclude=others)
    except ValidationError as error:
        raise Refused(f"The {name} is “{value[:40]}”. {error.messages[0]}") from None


def _near_misses(kind: str, new: Sequence[Member], known: Iterable[Member]) -> Iterator[NearMiss]:
    from rapidfuzz import fuzz, process

    members = list(known)
    outlines = [_outline(member) for member in members]
    for member in sorted(new, key=lambda member: -member.mentions):
        outline = _outline(member)
        alike = process.extract(outline, outlines, scorer=fuzz.ratio, score_cutoff=_ALIKE) if outline else []
        if like := next((members[at] for *_, at in alike if not _told_apart(member, members[at])), None):
            yield NearMiss(kind, str(member), str(like))
        members.append(member)
        outlines.append(outline)


def _outline(member: Member) -> str:
    """A name without accents, punctuation or word order, so “Pena, Jose” is like “José Peña”."""
    letters = unicodedata.normalize("NFKD", member.row.name.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(sorted(word for word in re.findall(r"\w+", bare) if word != "the"))


def _told_apart(one: Member, other: Member) -> bool:
    """Whether like names differ on purpose: by a number, as “Team 11” does, or by their tags."""
    tagged = all(isinstance(member, PlayerDraft) and member.row.tag for member in (one, other))
    return tagged or re.findall(r"\d+", one.row.name) != re.findall(r"\d+", other.row.name)
