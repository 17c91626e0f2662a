"""A match's result, worked out again from its counted sheets."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from league.models import Match, Outcome, SheetVersion

_ENDS_THE_MATCH = (Outcome.FORFEIT, Outcome.DOUBLE_FORFEIT, Outcome.VOID)


class Decision(NamedTuple):
    outcome: Outcome
    winner: int | None
    results: list[tuple[list[int], int | None]]


def settle(match: Match, *, confirmed: bool = False) -> None:
    """Call inside `changing`, after anything that could alter the match's result."""
    counted = SheetVersion.objects.filter(game__match=match, status=SheetVersion.Status.COUNTED)
    decision = decide(counted.order_by("game__number"), match.round.best_of)
    match.outcome, match.winner, match.results = decision
    match.save(update_fields=["outcome", "winner", "results"])


def decide(sheets: Iterable[SheetVersion], best_of: int) -> Decision:
    """Games after the deciding one are kept, but left out."""
    results: list[tuple[list[int], int | None]] = []
    wins: Counter[int] = Counter()
    for sheet in sheets:
        outcome = Outcome(sheet.outcome)
        if outcome in _ENDS_THE_MATCH:
            return Decision(outcome, sheet.winner, results)
        if outcome == Outcome.NOT_PLAYED:
            continue
        results.append((sheet.score, sheet.winner))
        if sheet.winner is not None:
            wins[sheet.winner] += 1
        most = max(wins.values(), default=0)
        if most > best_of // 2 or len(results) == best_of:
            leaders = [side for side, count in wins.items() if count == most]
            return Decision(outcome, leaders[0] if len(leaders) == 1 else None, results)
    return Decision(Outcome.NOT_PLAYED, None, results)
