"""Search for rounds of rotating partners: first new partners for all, then opponents spread evenly."""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from math import comb
from random import Random

from league.pairing.annealing import MeetingCounts, accepts
from league.pairing.fresh_pairs import fresh_pairs
from league.pairing.resting import RestQueue
from league.pairing.seating import Pair, Seating, oppositions, partnerships

_PARTNER_WEIGHT = 40
_HEAT = 0.35
_TRIES = 8
_CANDIDATES = 16


class PartnerSearch:
    """One attempt at a draw. A round is a flat list of seats, four to a table; seat ^ 2 is the partner."""

    def __init__(
        self,
        players: Sequence[int],
        rounds: int,
        history: Sequence[Seating],
        apart: Collection[int],
        random: Random,
    ) -> None:
        self._players = players
        self._random = random
        tables = rounds * (len(players) // 4)
        self._partners = MeetingCounts(
            players, partnerships(history), 2 * tables, apart, weight=_PARTNER_WEIGHT
        )
        self._opponents = MeetingCounts(players, oppositions(history), 4 * tables, apart)
        queue = RestQueue(players, history)
        self._out = [queue.take(len(players) % 4, random) for _ in range(rounds)]
        attendance = [[index for index, one in enumerate(players) if one not in out] for out in self._out]
        self._rounds: list[list[int]] = []
        # Sitting out makes the partnerships last longer than a cycle.
        length = comb(len(players), 2) // (len(players) // 4 * 2)
        while attendance:
            # Partners start afresh once they have all been used.
            block = length - (len(history) + len(self._rounds)) % length
            self._rounds += [self._seat(pairs) for pairs in self._partner_up(attendance[:block])]
            del attendance[:block]

    def seatings(self) -> list[Seating]:
        named = [[self._players[index] for index in seats] for seats in self._rounds]
        return [
            Seating(tuple(tuple(seats[north : north + 4]) for north in range(0, len(seats), 4)), out)
            for seats, out in zip(named, self._out, strict=True)
        ]

    def improve(self, steps: int, report: Callable[[int], None]) -> int:
        """Anneal, moving only players who meet someone too often. Gives the steps left over."""
        done = 0
        while done < steps and (troubled := self._troubled()):
            self._random.shuffle(troubled)
            for seats, seat in troubled[: 1 + (steps - done) // _TRIES]:
                for _ in range(_TRIES):
                    done += 1
                    if self._try_move(seats, seat, _HEAT * (1.05 - done / steps) + 0.01):
                        break
            done += len(self._rounds) * len(self._rounds[0]) // 16
            report(done)
        return max(0, steps - done)

    def _partner_up(self, attendance: list[list[int]]) -> list[list[Pair]]:
        counts = self._partners.counts
        everyone = list(combinations(range(len(counts)), 2))
        # Allow the fewest repeats that leave enough pairs to go round.
        needed = min(sum(map(len, attendance)) // 2, len(everyone))
        level = min(
            sorted(counts[one][other] for one, other in everyone)[needed - 1], self._partners.fair - 1
        )
        found = fresh_pairs(
            attendance, [two for two in everyone if counts[two[0]][two[1]] > level], self._random
        )
        for pairs, present in zip(found, attendance, strict=True):
            single = sorted(set(present).difference(*pairs))
            while single:
                one = single.pop()
                pairs.append((one, min(single, key=counts[one].__getitem__)))
                single.remove(pairs[-1][1])
            for one, other in pairs:
                self._partners.add(one, other)
        return found

    def _seat(self, pairs: list[Pair]) -> list[int]:
        """Give each partnership the least familiar of the next few as its opponents."""
        counts, prices = self._opponents.counts, self._opponents.prices
        self._random.shuffle(pairs)
        seats: list[int] = []
        while pairs:
            north, south = pairs.pop()
            one, other = counts[north], counts[south]
            costs = [
                prices[one[east]] + prices[one[west]] + prices[other[east]] + prices[other[west]]
                for east, west in pairs[:_CANDIDATES]
            ]
            east, west = pairs.pop(costs.index(min(costs)))
            seats += north, east, south, west
            for player, opponent in ((north, east), (north, west), (south, east), (south, west)):
                self._opponents.add(player, opponent)
        return seats

    def _troubled(self) -> list[tuple[list[int], int]]:
        """Seats with a repeat. The worst are listed many times, to get more of the search's attention."""
        partners, opponents = self._partners, self._opponents
        mild, bad = [], []
        for seats in self._rounds:
            for seat, player in enumerate(seats):
                over = opponents.counts[player][seats[seat ^ (1 if seat & 1 else 3)]] - opponents.fair
                if over > 1 or partners.counts[player][seats[seat ^ 2]] > partners.fair:
                    bad.append((seats, seat))
                elif over > 0:
                    mild.append((seats, seat))
        return mild + bad * (1 + len(mild) // (len(bad) + 1) // 2)

    def _try_move(self, seats: list[int], seat: int, heat: float) -> bool:
        """Try to swap a player with another, alone or along with both their partners."""
        luck = self._random.random
        if luck() < 0.5:
            seat ^= 1 if seat & 1 else 3
        target = int(luck() * len(seats))
        if target >> 2 == seat >> 2:
            return bool((target ^ seat) & 1) and self._try_at_table(seats, seat, target, heat)
        one, mate, other, others_mate = seats[seat], seats[seat ^ 2], seats[target], seats[target ^ 2]
        left, joined = (seats[seat ^ 1], seats[seat ^ 3]), (seats[target ^ 1], seats[target ^ 3])
        change = self._opponents.swap_cost(one, left, other, joined)
        alone = self._partners.swap_cost(one, (mate,), other, (others_mate,))
        together = self._opponents.swap_cost(mate, left, others_mate, joined)
        if not accepts(change + min(alone, together), heat, self._random):
            return False
        self._opponents.swap(one, left, other, joined)
        seats[seat], seats[target] = other, one
        if alone <= together:
            self._partners.swap(one, (mate,), other, (others_mate,))
        else:
            self._opponents.swap(mate, left, others_mate, joined)
            seats[seat ^ 2], seats[target ^ 2] = others_mate, mate
        return True

    def _try_at_table(self, seats: list[int], seat: int, target: int, heat: float) -> bool:
        one, mate, other, others_mate = seats[seat], (seats[seat ^ 2],), seats[target], (seats[target ^ 2],)
        change = self._partners.swap_cost(one, mate, other, others_mate)
        if not accepts(change + self._opponents.swap_cost(one, others_mate, other, mate), heat, self._random):
            return False
        self._partners.swap(one, mate, other, others_mate)
        self._opponents.swap(one, others_mate, other, mate)
        seats[seat], seats[target] = other, one
        return True
