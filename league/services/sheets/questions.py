"""The one question that a save asks first, about everything that it would take the place of."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from league.errors import NeedsConfirmation
from league.models import Account, SheetVersion
from league.queries.rounds.cards import MatchCard
from league.queries.sheets.inputs import result_text, standing_result
from league.services.permissions import require_director


class SheetQuestion(NeedsConfirmation):
    """A save's effects on its own match, which a scorer may confirm.

    `next_game` is the game that hands on the table's phone could become instead.
    """

    def __init__(self, effects: Sequence[str], *, next_game: int | None = None) -> None:
        super().__init__("This takes the place of something already entered.", effects=effects)
        self.next_game = next_game


def replacement(card: MatchCard, versions: Sequence[SheetVersion], new: SheetVersion) -> list[str]:
    """The result before and after, if `new` would change one that counts."""
    if (old := standing_result(versions)) is None:
        return []
    before, after = result_text(card, old), result_text(card, new)
    return [] if before == after else [f"Before: {before}", f"After: {after}"]


@contextmanager
def asking_a_director(by: Account, effects: Sequence[str], *, confirmed: bool) -> Iterator[bool]:
    """Yield whether the block may reach other matches. If it must ask, its question lists `effects` too."""
    try:
        yield confirmed and by.is_director
    except NeedsConfirmation as wider:
        if confirmed:
            require_director(by, "go ahead with a correction that reaches other matches")
        raise NeedsConfirmation(wider.message, effects=[*effects, *wider.effects]) from None
