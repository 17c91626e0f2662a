"""Each person's strength, estimated from who won with whom and against whom."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

NEWCOMER = 1000
PROVISIONAL_GAMES = 20
_DOUBT = 100  # How widely the strengths of newcomers vary.
_LUCK = 175  # Larger than the doubt, since the shake decides more of one game than skill does.
_DRIFT = 2  # Added to the doubt before each game, so that a rating can follow someone who improves.


class RatedGame(NamedTuple):
    sides: Sequence[Sequence[int | None]]  # None is a player who was never named.
    winner: int | None


class Strength(NamedTuple):
    mu: float
    sigma: float
    games: int


def rate(games: Iterable[RatedGame]) -> dict[int, Strength]:
    """Rate players from games in the order played. An unnamed player is a newcomer each time."""
    from openskill.models import PlackettLuce, PlackettLuceRating

    model = PlackettLuce(mu=NEWCOMER, sigma=_DOUBT, beta=_LUCK, tau=_DRIFT)
    ratings: dict[int, PlackettLuceRating] = {}
    played: Counter[int] = Counter()
    for sides, winner in games:
        before = [[ratings[one] if one in ratings else model.rating() for one in side] for side in sides]
        after = model.rate(before, ranks=[1 if side == winner else 2 for side in range(len(sides))])
        for side, rated in zip(sides, after, strict=True):
            for player, rating in zip(side, rated, strict=True):
                if player is not None:
                    ratings[player] = rating
                    played[player] += 1
    return {player: Strength(one.mu, one.sigma, played[player]) for player, one in ratings.items()}
