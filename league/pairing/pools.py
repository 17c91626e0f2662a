"""Deal entrants into pools, and seed a bracket from how the pools finished."""

from collections.abc import Sequence
from random import Random

from league.pairing.brackets import seed_lines
from league.pairing.limits import Impossible, check_field
from league.pairing.matching import cheapest_matching

# How many seeds a qualifier may be moved. Any few neighbouring seeds already lie far apart on the sheet.
_REACH = 16
_PASSES = 3


def split_pools(entrants_by_seed: Sequence[int], count: int, *, seed: int, seeded: bool) -> list[list[int]]:
    """Pools within one of each other in size, the larger first: snaked when `seeded`, otherwise drawn."""
    check_field(entrants_by_seed, "Pool play")
    entrants = list(entrants_by_seed)
    if not 1 <= count <= len(entrants) // 2:
        raise Impossible(
            f"{len(entrants)} entrants cannot make {count} pools of two or more. "
            f"Choose from 1 to {len(entrants) // 2} pools."
        )
    if not seeded:
        Random(seed).shuffle(entrants)
    pools: list[list[int]] = [[] for _ in range(count)]
    for row, start in enumerate(range(0, len(entrants), count)):
        dealt = entrants[start : start + count]
        for pool, entrant in zip(pools, dealt[::-1] if row % 2 else dealt, strict=False):
            pool.append(entrant)
    return pools


def seed_from_pools(pools: Sequence[Sequence[int]], *, overall: Sequence[int] = ()) -> list[int]:
    """Qualifiers from seed 1 down, given each pool's in finishing order.

    Pool winners come first, then runners-up, and so on. Each such tier is in the order of `overall`, or
    else of the pools. Tiers below the winners are then rearranged, as little as will do, so that teams
    from one pool meet as late as possible.
    """
    check_field([entrant for pool in pools for entrant in pool], "A bracket")
    merit = {entrant: index for index, entrant in enumerate(overall)}
    tiers = [
        sorted(
            (pool[place] for pool in pools if place < len(pool)), key=lambda one: merit.get(one, len(merit))
        )
        for place in range(max(map(len, pools)))
    ]
    earned = [entrant for tier in tiers for entrant in tier]
    if len(tiers[0]) == 1:
        return earned
    lines = {number - 1: line for line, number in enumerate(seed_lines(len(earned)))}
    mates = {entrant: pool for pool in pools for entrant in pool}
    given = {entrant: index for index, entrant in enumerate(tiers[0])}

    def clash(entrant: int, index: int) -> int:
        # Two lines meet in the round of the highest bit in which they differ.
        rounds = [
            (lines[index] ^ lines[given[mate]]).bit_length()
            for mate in mates[entrant]
            if mate != entrant and mate in given
        ]
        return sum(8 ** (len(lines).bit_length() - number) for number in rounds)

    for tier in tiers[1:] * _PASSES:
        size, start = len(tier), earned.index(tier[0])
        edges = [
            (was, size + now, clash(entrant, start + now) * size * _REACH**2 + (was - now) ** 2)
            for was, entrant in enumerate(tier)
            for now in range(max(0, was - _REACH), min(size, was + _REACH))
        ]
        given |= {tier[was]: start + now - size for was, now in cheapest_matching(2 * size, edges)}
    return sorted(given, key=given.__getitem__)
