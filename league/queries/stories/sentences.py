"""A story's sentences, and the voice that words them. Names stay apart from the words, to be linked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import Formatter
from typing import Any, NamedTuple
from zlib import crc32

from django.db.models import Q, QuerySet
from django.urls import reverse

from league.models import Entrant, Event, Player, Seat
from league.models.entrants import entrant_name
from league.queries.prepared import prepared
from league.queries.rounds.contests import Contest, GameScore, Member
from league.queries.stories.odds import Odds

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Piece(NamedTuple):
    text: str
    url: str = ""  # For a name, its page.


Words = Sequence[Piece]


@dataclass(frozen=True)
class Sentence:
    kind: str
    pieces: Words
    match: int | None
    url: str  # Its match's page, or else the standings.
    odds: Odds | None = None

    @property
    def text(self) -> str:
        return plain(self.pieces)

    @property
    def names(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.url]


def plain(words: Words) -> str:
    return "".join(piece.text for piece in words)


def spelled(number: int) -> str:
    """Return a number as a newspaper prints it: in a word up to nine."""
    return _SMALL_NUMBERS[number] if number < len(_SMALL_NUMBERS) else f"{number:,}"


def several(number: int, noun: str, plural: str = "") -> str:
    return f"{spelled(number)} {noun if number == 1 else plural or noun + 's'}"


def joined(names: Sequence[Words]) -> Words:
    """Return names as "A, B and C"."""
    pieces: list[Piece] = []
    for index, name in enumerate(names):
        pieces += [Piece(" and " if index == len(names) - 1 else ", ")] * bool(index) + [*name]
    return pieces


def score_for(side: int, score: Sequence[int]) -> str:
    """Return a score with this side's first, and the others from the highest down."""
    others = sorted((one for index, one in enumerate(score) if index != side), reverse=True)
    return "–".join(map(str, [score[side], *others]))


def by_scores(side: int, games: Sequence[GameScore]) -> str:
    """Return what follows "A beat B": each game's score, or else the count of games, or else nothing."""
    if all(game.score for game in games):
        return "".join(f", {score_for(side, game.score)}" for game in games)
    won, lost = (sum(game.winner == one for game in games) for one in (side, 1 - side))
    return f", {several(won, 'game')} to {spelled(lost) if lost else 'none'}" if len(games) > 1 else ""


@prepared
def _entrants(event: int) -> QuerySet[Entrant, Any]:
    return Entrant.objects.filter(event=event).values_list("pk", "team", "player", entrant_name())


@prepared
def _players(event: int) -> QuerySet[Player, Any]:
    sat = Seat.objects.filter(entrant__event=event).values("player")
    entered = Entrant.objects.filter(event=event)
    first, second = (entered.values(f"{place}_player") for place in ("first", "second"))
    here = Player.objects.filter(Q(pk__in=sat) | Q(pk__in=first) | Q(pk__in=second))
    return here.values_list("pk", "public_name")


class Voice:
    """Words the sentences of one story. A story always picks the same wordings, and the next picks others.

    A wording uses the past tense and no pronoun, so that it suits a team, a pair and one person alike.
    """

    def __init__(self, event: Event, week: int | None = None) -> None:
        self.event, self.week = event, week
        self.stages = {stage.pk: stage for stage in event.stages.all()}
        self.names: dict[Member, str] = {}
        self.members: dict[int, Member] = {}  # By entrant.
        for pk, team, player, name in _entrants(event.pk):
            self.members[pk] = Member("team", team) if team else Member("player", player or 0)
            self.names[self.members[pk]] = name

    @cached_property
    def _people(self) -> dict[int, str]:
        return dict(_players(self.event.pk))

    def name(self, *members: Member) -> Words:
        return joined(
            [
                [
                    Piece(
                        self.names.get(one) or self._people.get(one.id, ""), reverse(one.route, args=[one.id])
                    )
                ]
                for one in members
            ]
        )

    def entrants(self, entrants: Iterable[int]) -> Words:
        return self.name(*(self.members[one] for one in entrants))

    def side(self, contest: Contest, index: int) -> Words:
        return self.name(*contest.sides[index].named)

    def others(self, contest: Contest, index: int) -> Words:
        return self.name(*(one for at, side in enumerate(contest.sides) if at != index for one in side.named))

    def when(self, contest: Contest) -> str:
        """Return such words as " in round 3". In a week's story they go without saying."""
        stage = self.stages[contest.stage]
        if contest.node:
            return " in the final" if self.is_final(contest) else " in bracket play"
        if self.week:
            return ""
        return f" in {stage.round_name(contest.round) if stage.number == 1 else stage.name}"

    def is_final(self, contest: Contest) -> bool:
        """Return whether a match is the final of the event's best bracket."""
        return contest.node.startswith("F") and self.stages[contest.stage].from_place == 1

    def words(self, wordings: str | Sequence[str], **values: Words | str | int) -> Words:
        """Return one of the wordings, filled in. A value is never itself read as a wording."""
        choices = [wordings] if isinstance(wordings, str) else wordings
        chosen = choices[crc32(f"{self.event.slug} {self.week} {choices[0]}".encode()) % len(choices)]
        pieces: list[Piece] = []
        for literal, name, _, _ in Formatter().parse(chosen):
            after_initials = bool(pieces) and pieces[-1].text.endswith(".")
            value = values[name] if name else ""
            filled = [Piece(str(value))] if isinstance(value, str | int) else value
            pieces += [
                piece
                for piece in (Piece(literal.removeprefix(".") if after_initials else literal), *filled)
                if piece.text
            ]
        return pieces

    def say(
        self,
        kind: str,
        contest: Contest | None,
        wordings: str | Sequence[str],
        odds: Odds | None = None,
        /,
        **values: Words | str | int,
    ) -> Sentence:
        """Return a sentence that links to its match. A wording may use `{when}`."""
        slug = self.event.slug
        if contest is None:
            return Sentence(
                kind, self.words(wordings, **values), None, reverse("standings", args=[slug]), odds
            )
        pieces = self.words(wordings, when=self.when(contest), **values)
        return Sentence(kind, pieces, contest.id, reverse("match", args=[slug, contest.id]), odds)
