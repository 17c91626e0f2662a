"""A match's games and their histories, as far as each viewer may see them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max

from league.models import Account, Agreement, Match, Outcome, SheetVersion
from league.queries.sheets import game_versions


@dataclass(frozen=True)
class GameRecord:
    number: int
    latest: int  # The number of its latest version, or 0.
    counted: SheetVersion | None


def game_records(match: Match) -> list[GameRecord]:
    """Every game that the match can have, whether or not anything is written for it."""
    latest = dict(match.games.values_list("number").annotate(latest=Max("versions__number")))
    counting = SheetVersion.objects.filter(game__match=match, status=SheetVersion.Status.COUNTED)
    counted = {one.game.number: one for one in counting.select_related("game").prefetch_related("hands")}
    return [
        GameRecord(number, latest.get(number) or 0, counted.get(number))
        for number in range(1, max([match.round.best_of, *latest]) + 1)
    ]


def visible_versions(viewer: Account, match: Match, game: int) -> list[SheetVersion]:
    """Oldest first. A second typist must not be able to copy the first."""
    versions = list(game_versions(match, game).select_related("made_by").prefetch_related("hands"))
    if viewer.is_director or match.round.stage.event.agreement != Agreement.SECOND_TYPIST:
        return versions
    agreed = _agreed_up_to(versions)
    return [
        one
        for one in versions
        if one.number <= agreed or one.made_by_id == viewer.pk or one.status == SheetVersion.Status.COUNTED
    ]


def _agreed_up_to(versions: Sequence[SheetVersion]) -> int:
    counted = next((one for one in versions if one.status == SheetVersion.Status.COUNTED), None)
    if counted is None or counted.outcome == Outcome.NOT_PLAYED:
        return 0
    return counted.number if any(one.status in SheetVersion.UNSETTLED for one in versions) else len(versions)
