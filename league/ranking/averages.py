"""Ranking orders for comparing those who have played different numbers of games."""

from collections.abc import Sequence

from league.ranking.criteria import Criterion

_AVERAGE_OF = {
    Criterion.WINS: Criterion.SHARE,
    Criterion.GAME_WINS: Criterion.SHARE,
    Criterion.NET_WINS: Criterion.SHARE,
    Criterion.FOR: Criterion.AVG_FOR,
    Criterion.AGAINST: Criterion.AVG_AGAINST,
    Criterion.DIFF: Criterion.AVG_DIFF,
    Criterion.TIED_WINS: Criterion.SHARE,
    Criterion.TIED_FOR: Criterion.AVG_FOR,
    Criterion.TIED_DIFF: Criterion.AVG_DIFF,
}


def by_average(order: Sequence[Criterion]) -> tuple[Criterion, ...]:
    """The same order with each total as an average, and nothing that needs the entrants to have met."""
    return tuple(dict.fromkeys(_AVERAGE_OF.get(criterion, criterion) for criterion in order))


def ranks_by_average(order: Sequence[Criterion]) -> bool:
    return order[0] in _AVERAGE_OF.values()
