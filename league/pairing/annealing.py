"""What the seating searches share: a price on meeting again, and when to take a step uphill."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from math import exp
from random import Random

from league.pairing.seating import Pair

# Players who must be kept apart are counted as having already met this much too often.
_APART = 12


class MeetingCounts:
    """How often each two players, numbered by their place in `players`, have met in one way.

    `fair` is the most that any two would meet if `coming` more meetings were spread evenly. Going one
    over it costs `weight`, and each further one much more.
    """

    def __init__(
        self,
        players: Sequence[int],
        before: Mapping[Pair, int],
        coming: int,
        apart: Collection[int],
        *,
        weight: int = 1,
    ) -> None:
        index = {player: number for number, player in enumerate(players)}
        size = len(players)
        self.counts = [[0] * size for _ in players]
        known = {two: times for two, times in before.items() if two[0] in index and two[1] in index}
        for (one, other), times in known.items():
            self.add(index[one], index[other], times)
        self.fair = -(-2 * (coming + sum(known.values())) // (size * (size - 1)))
        for one, other in combinations([index[player] for player in players if player in apart], 2):
            self.add(one, other, self.fair + _APART)
        most = max(map(max, self.counts)) + 4 * coming // size + self.fair + _APART
        overs = (count + 1 - self.fair for count in range(2 * most))
        self.prices = [weight * (over if over <= 1 else 8 * (over - 1)) for over in overs]
        """The cost of one more meeting, by how many there have been."""

    def add(self, one: int, other: int, times: int = 1) -> None:
        self.counts[one][other] += times
        self.counts[other][one] += times

    def swap_cost(self, one: int, left: Sequence[int], other: int, joined: Sequence[int]) -> int:
        """The change in cost when `one` trades the company `left` for `joined`, and `other` the reverse."""
        ones, others, prices = self.counts[one], self.counts[other], self.prices
        change = 0
        for player in left:
            change += prices[others[player]] - prices[ones[player] - 1]
        for player in joined:
            change += prices[ones[player]] - prices[others[player] - 1]
        return change

    def swap(self, one: int, left: Sequence[int], other: int, joined: Sequence[int]) -> None:
        for company, change in ((left, -1), (joined, 1)):
            for player in company:
                self.add(one, player, change)
                self.add(other, player, -change)


def accepts(change: int, heat: float, random: Random) -> bool:
    """Whether annealing takes a step: always downhill, and sometimes uphill while it is hot."""
    return change <= 0 or (change < 12 * heat and random.random() < exp(-change / heat))
