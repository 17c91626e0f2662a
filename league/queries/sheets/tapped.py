"""Hands tapped in at the table, as the desk sees them."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, QuerySet

from league.models import Match, Outcome, PadHand, SheetVersion
from league.queries.rounds.cards import MatchCard
from league.queries.sheets.inputs import SheetInput, check_input
from scoring import Report, Rules


def standing_hands() -> QuerySet[PadHand]:
    """The hands that are on a pad now: not undone, and tapped since the game's counted version."""
    later = SheetVersion.objects.filter(
        game=OuterRef("game"), status=SheetVersion.Status.COUNTED, made_at__gte=OuterRef("made_at")
    )
    return PadHand.objects.filter(~Exists(later), undone=False)


def unsent_hands() -> QuerySet[PadHand]:
    """The standing hands of games that their table has not sent in."""
    sent = SheetVersion.objects.filter(
        game=OuterRef("game"), source=SheetVersion.Source.TABLE, status__in=SheetVersion.UNSETTLED
    )
    return standing_hands().filter(~Exists(sent))


def unsent_by_game(match: Match) -> dict[int, list[PadHand]]:
    """A match's unsent hands in playing order, by the number of their game."""
    games: dict[int, list[PadHand]] = {}
    for hand in unsent_hands().filter(game__match=match).select_related("game"):
        games.setdefault(hand.game.number, []).append(hand)
    return games


def check_tapped(card: MatchCard, game: int, hands: Sequence[PadHand], rules: Rules) -> Report:
    sheet = SheetInput(tuple(hand.cells for hand in hands))
    return check_input(card, sheet, rules, game=game, in_progress=True)


def is_unfinished_pad(card: MatchCard, version: SheetVersion) -> bool:
    """Whether a version holds hands that were taken off a pad before they had ended the game."""
    if version.source != SheetVersion.Source.TABLE or version.outcome != Outcome.PLAYED:
        return False
    rules = card.match.round.stage.event.rules
    return version.winner is None and not check_input(card, SheetInput.of(version), rules).finished


def open_disputes() -> QuerySet[SheetVersion]:
    """The disputed versions that their tables took back to correct, where nothing has counted since."""
    settled = SheetVersion.objects.filter(
        game=OuterRef("game"), status=SheetVersion.Status.COUNTED, number__gt=OuterRef("number")
    )
    return SheetVersion.objects.filter(~Exists(settled), taken_back_in_dispute=True)
