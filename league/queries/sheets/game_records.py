"""A match's games and their histories, as far as each viewer may see them."""

from dataclasses import dataclass

from django.db.models import Max

from league.models import Account, Match, SheetVersion
from league.queries.rounds.cards import seated_card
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
