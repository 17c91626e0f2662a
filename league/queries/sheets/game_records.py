"""A match's games and their histories, as far as each viewer may see them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, Max, OuterRef, QuerySet

from league.models import Account, Hand, Match, Outcome, Replay, SheetVersion
from league.queries.prepared import prepared
from league.queries.rounds.cards import MatchCard, seated_card
from league.queries.sheets.hand_text import ToldHand, tell_lines
from league.queries.sheets.inputs import game_versions, versions_shown_to
from league.queries.sheets.seating import seating_basis
from league.queries.sheets.tapped import unsent_by_game


@dataclass(frozen=True)
class GameRecord:
    number: int
    latest: int  # The number of its latest version, or 0.
    counted: SheetVersion | None
    basis: str
    tapped: list[dict[str, str]]  # The cells of the hands on the table's phone.


@dataclass(frozen=True)
class ToldGame:
    version: SheetVersion
    hands: list[ToldHand]
    replays: set[int]  # The numbers of the hands that have one.


def game_records(match: Match) -> list[GameRecord]:
    """Every game that the match can have, whether or not anything is written for it."""
    latest = dict(match.games.values_list("number").annotate(latest=Max("versions__number")))
    counting = SheetVersion.objects.filter(game__match=match, status=SheetVersion.Status.COUNTED)
    counted = {one.game.number: one for one in counting.select_related("game").prefetch_related("hands")}
    basis, tapped = seating_basis(seated_card(match)), unsent_by_game(match)
    return [
        GameRecord(
            number,
            latest.get(number) or 0,
            counted.get(number),
            basis,
            [hand.cells for hand in tapped.get(number, ())],
        )
        for number in range(1, match.round.best_of + 1)
    ]


def visible_versions(viewer: Account, match: Match, game: int) -> list[SheetVersion]:
    """A game's versions that the viewer may see, oldest first, with their authors and hands."""
    versions = game_versions(match, game).select_related("made_by").prefetch_related("hands")
    return versions_shown_to(viewer, match.round.stage.event, list(versions))


def told_games(card: MatchCard) -> list[ToldGame]:
    """Return the games of a match that have a result, in order, each as its counted sheet tells it."""
    versions = _counted_versions(card.match.pk)
    hands: defaultdict[int, list[Any]] = defaultdict(list)
    for hand in _hands_of([version.pk for version in versions]):
        hands[hand.version_id].append(hand)
    return [
        ToldGame(
            version,
            tell_lines(card, hands[version.pk]),
            {hand.number for hand in hands[version.pk] if hand.has_replay},
        )
        for version in versions
    ]


@prepared
def _counted_versions(match: int) -> QuerySet[SheetVersion]:
    counted = SheetVersion.objects.filter(game__match=match, status=SheetVersion.Status.COUNTED)
    return counted.exclude(outcome=Outcome.NOT_PLAYED).select_related("game").order_by("game__number")


@prepared
def _hands_of(versions: list[int]) -> QuerySet[Any]:
    replay = Replay.objects.filter(game=OuterRef("version__game"), hand=OuterRef("number"))
    return Hand.objects.filter(version__in=versions).annotate(has_replay=Exists(replay))
