"""The club's players and teams by the names that a file calls them, with those that the file would add."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from league.errors import Refused, Unreadable
from league.models import Account, Player, Team
from league.services.club.roster import change_player, change_team, name_key

MAX_NEW_NAMES = 5000
_MAX_NAME_LENGTH = 60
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
    people: list[PlayerDraft]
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
    """Differs once anything on the roster has changed."""
    return list(Player.objects.order_by("pk").values_list()), list(Team.objects.order_by("pk").values_list())


class Directory:
    """Names that differ only in case or spacing are one. Any other likeness needs the director's word."""

    def __init__(self, accepted: Iterable[NearMiss]) -> None:
        self.state = roster_state()
        self.people = {row.pk: PlayerDraft(row) for row in Player.objects.all()}
        self.pairs = {
            row.pk: Pair(row, [self.people[pk] for pk in (row.first_player_id, row.second_player_id) if pk])
            for row in Team.objects.order_by("active", "id")
        }
        self.new_people: list[PlayerDraft] = []
        self.new_pairs: list[Pair] = []
        # An export has a member's initials where the club has their name.
        self._people = {key_of(one.row.public_name): one for one in self.people.values()}
        self._people |= {one.row.key: one for one in self.people.values()}
        self._pairs = {one.row.key: one for one in self.pairs.values()}
        self._together = {frozenset(one.people): one for one in self.pairs.values()}
        self._accepted = {(one.kind, key_of(one.written)): one for one in accepted}
        self._used: dict[NearMiss, None] = {}

    def person(self, written: str) -> PlayerDraft:
        if key_of(written) not in self._people:
            written = self._meant("player", written)
        person = self._people.get(key_of(written)) or self._add_person(written)
        person.mentions += 1
        return person

    def pair(self, written: str, people: Sequence[PlayerDraft] = ()) -> Pair:
        """By its name, or with no name by its players. A team that is new gets `people` as its own."""
        if key_of(written) not in self._pairs:
            written = self._meant("team", written)
        pair = self._pairs.get(key_of(written))
        if pair is None:
            if self._names_its_players(written, people):
                written, people = "", [self.person(part) for part in partners_in(written)]
            if not written and len(set(people)) != 2:
                raise Refused("A team needs a name, or two different players.")
            pair = None if written else self._together.get(frozenset(people))
            pair = pair or self._add_pair(written, people)
        pair.mentions += 1
        return pair

    def near_misses(self) -> list[NearMiss]:
        """Those already accepted, then each new name that is like a known one, or a commoner new one."""
        named = [pair for pair in self.new_pairs if not pair.row.named_for_players]
        return [
            *self._used,
            *_near_misses("player", self.new_people, self.people.values()),
            *_near_misses("team", named, self.pairs.values()),
        ]

    def store(self, by: Account) -> None:
        """Call with the club locked."""
        Player.objects.bulk_create(person.row for person in self.new_people)
        for pair in self.new_pairs:
            pair.row.first_player, pair.row.second_player = lineup(pair.people)
        Team.objects.bulk_create(pair.row for pair in self.new_pairs)
        for pair in self.pairs.values():
            if pair.regrouped:
                first, second = lineup(pair.people)
                change_team(by, pair.row, first_player=first, second_player=second)
        for person in (*self.people.values(), *self.new_people):
            if person.changes:
                change_player(by, person.row, **person.changes)

    def _meant(self, kind: str, written: str) -> str:
        followed = set()
        while (miss := self._accepted.get((kind, key_of(written)))) and miss not in followed:
            followed.add(miss)
            self._used[miss] = None
            written = miss.like
        return written

    def _names_its_players(self, written: str, people: Sequence[PlayerDraft]) -> bool:
        """“Ann Lee & Bo Diaz” does, and “Salt & Pepper” does not unless the club has those two."""
        if not (parts := partners_in(written)):
            return False
        known = [self._people.get(key_of(part)) for part in parts]
        if people:
            return any(person in people for person in known)
        return all(person or " " in part for person, part in zip(known, parts, strict=True))

    def _add_person(self, written: str) -> PlayerDraft:
        self._check_room()
        tagged = _TAGGED.fullmatch(written[:300])
        row = Player(name=tagged[1], tag=tagged[2]) if tagged else Player(name=written)
        row.key, row.public_name = key_of(str(row)), str(row)
        if row.key in self._people:
            return self._people[row.key]
        for part in ("name", "tag"):
            check_field(part, getattr(row, part))
        self._people[row.key] = person = PlayerDraft(row)
        self.new_people.append(person)
        return person

    def _add_pair(self, written: str, people: Sequence[PlayerDraft]) -> Pair:
        self._check_room()
        if len(written) > _MAX_NAME_LENGTH:
            raise Refused(f"A team’s name can be {_MAX_NAME_LENGTH} letters long at most.")
        name = written or " & ".join(person.row.public_name for person in people)
        pair = Pair(Team(name=name, key=key_of(name), named_for_players=not written), list(people))
        self._pairs.setdefault(pair.row.key, pair)
        self._together.setdefault(frozenset(people), pair)
        self.new_pairs.append(pair)
        return pair

    def _check_room(self) -> None:
        if len(self.new_people) + len(self.new_pairs) >= MAX_NEW_NAMES:
            raise Unreadable(
                f"The file has more new names than the limit of {MAX_NEW_NAMES:,}. "
                "Split it into smaller files."
            )


def lineup(people: Sequence[PlayerDraft]) -> tuple[Player | None, Player | None]:
    first, second = [*(person.row for person in people), None, None][:2]
    return first, second


def check_field(name: str, value: str) -> None:
    """One of a player's fields, by the model's own validation."""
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
    """Without accents, punctuation or the order of words, so that “Pena, Jose” is like “José Peña”."""
    letters = unicodedata.normalize("NFKD", member.row.name.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(sorted(word for word in re.findall(r"\w+", bare) if word != "the"))


def _told_apart(one: Member, other: Member) -> bool:
    """“Team 11” is no slip for “Team 12”, nor is one Mary Smith's town for another's."""
    tagged = all(isinstance(member, PlayerDraft) and member.row.tag for member in (one, other))
    return tagged or re.findall(r"\d+", one.row.name) != re.findall(r"\d+", other.row.name)
