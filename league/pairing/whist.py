"""Known full cycles for rotating partners: nobody partners twice, and no two are opponents more than twice.

With 4k or 4k+1 players these are perfect whist schedules. Each is one round, shifted again and again.
"""

from collections.abc import Callable
from math import gcd, isqrt

from league.pairing.all_play_all import cycle_length

Tables = list[tuple[int, ...]]

# First rounds, as N E S W at each table. Those for multiples of 4 are due to Richard DeVenezia (to 16)
# and Durango Bill (20 to 32). The tests develop and count every one.
# Those who sit out have neighboring numbers, so that shifting takes everyone's turn in order. For 8k+6
# players no single round allows that, so there are two, split by a semicolon.
_FIRST_ROUNDS = {
    4: "3 1 0 2",
    7: "0 1 3 2",
    8: "7 1 0 5, 2 4 3 6",
    10: "1 5 2 3, 6 4 0 7",
    11: "1 6 2 3, 4 7 0 5",
    12: "11 8 0 9, 1 2 7 5, 3 4 10 6",
    14: "7 5 2 10, 8 1 0 4, 11 9 3 6; 10 12 11 2, 4 9 6 5, 8 3 7 1",
    15: "5 11 9 2, 10 3 7 8, 6 0 4 1",
    16: "15 8 0 13, 1 4 3 7, 2 11 9 12, 5 6 14 10",
    18: "12 2 0 13, 7 8 4 10, 14 11 9 3, 5 15 6 1",
    19: "0 11 6 9, 8 1 4 2, 7 3 14 13, 15 5 12 10",
    20: "14 19 15 0, 16 1 18 10, 4 6 7 13, 5 12 9 17, 2 3 8 11",
    21: "15 6 12 13, 14 20 8 10, 19 16 0 11, 17 7 4 3, 18 1 9 2",
    22: "6 16 1 19, 10 15 9 7, 18 2 0 17, 5 12 8 14, 3 11 13 4; 19 5 17 16, 7 12 1 4, 14 6 8 18, "
    "2 11 15 10, 3 9 20 13",
    23: "18 6 5 3, 13 8 17 0, 19 2 7 4, 1 12 15 11, 16 14 10 9",
    24: "17 3 18 13, 20 6 22 9, 15 8 19 16, 5 2 10 11, 21 23 4 0, 7 1 14 12",
    26: "18 3 13 17, 21 8 5 7, 4 12 22 19, 16 20 14 23, 9 10 15 1, 0 6 11 2",
    27: "20 3 0 6, 2 13 21 23, 4 14 10 19, 9 7 22 8, 5 12 17 1, 16 11 18 15",
    28: "22 1 23 14, 5 8 7 17, 9 4 12 11, 21 10 25 18, 19 3 24 15, 20 6 26 16, 2 27 13 0",
    31: "6 14 11 25, 10 7 22 1, 0 13 15 4, 27 19 26 21, 20 18 24 5, 9 2 12 23, 3 16 17 8",
    32: "24 31 25 0, 9 28 11 5, 10 22 13 26, 7 2 12 15, 21 20 27 29, 23 8 30 19, 4 3 14 17, 6 1 18 16",
    33: "16 26 18 30, 14 32 6 17, 9 0 23 7, 20 15 8 21, 31 4 1 3, 22 2 27 11, 5 19 25 29, 13 28 24 12",
    34: "26 2 15 10, 23 30 22 21, 4 8 20 29, 6 7 13 3, 18 16 12 1, 31 17 11 19, 28 14 25 9, 5 24 27 0",
    35: "26 16 4 7, 6 0 1 28, 24 17 12 3, 8 5 18 25, 27 13 9 29, 31 14 30 20, 2 22 10 11, 15 23 19 21",
    36: "28 5 18 13, 17 16 19 32, 3 4 6 33, 24 10 7 14, 22 26 9 15, 27 31 12 1, 29 0 8 35, 34 11 25 23, "
    "20 2 21 30",
    39: "4 7 9 25, 32 12 24 27, 3 18 1 31, 16 33 23 22, 20 15 19 29, 26 30 6 13, 8 10 11 0, 28 14 34 2, "
    "35 21 5 17",
    42: "9 37 11 2, 39 26 21 38, 17 22 32 8, 1 12 0 35, 10 36 14 28, 23 19 18 29, 5 13 34 7, 6 25 15 3, "
    "31 16 20 33, 30 24 4 27",
    43: "11 20 3 16, 24 0 35 25, 26 21 23 36, 17 29 15 39, 7 6 34 27, 18 14 31 9, 10 38 22 4, 13 19 37 2,"
    " 8 5 28 12, 33 1 32 30",
}
_EVERY_ROUND_FOR_SIX = "2 3 4 5; 0 1 5 4; 0 2 1 3; 0 4 3 5; 0 1 2 5"


def _read(rounds: str) -> list[Tables]:
    return [[tuple(map(int, table.split())) for table in one.split(",")] for one in rounds.split(";")]


def known_cycle(count: int) -> list[Tables] | None:
    """A full cycle, in an order that keeps sit-outs within one of each other after every round."""
    if count == 6:
        return _read(_EVERY_ROUND_FOR_SIX)
    if count in _FIRST_ROUNDS:
        firsts = _read(_FIRST_ROUNDS[count])
        # With a multiple of 4, the last player stays put while the others move round.
        moving, step = (count, count % 4) if count % 4 else (count - 1, 1)
        lap = moving // gcd(moving, step)  # After this many rounds, the shifts come back to the start.
        cycle = []
        for number in range(cycle_length(count)):
            offset, first = divmod(number // lap, len(firsts))
            shift = number * step + offset
            cycle.append(
                [tuple((at + shift) % moving if at < moving else at for at in one) for one in firsts[first]]
            )
        return cycle
    if count % 4 == 1 and (field := _finite_field(count)):
        add, powers = field
        starts = [powers[table :: count // 4] for table in range(count // 4)]
        return [[tuple(add(seat, shift) for seat in table) for table in starts] for shift in range(count)]
    return None


def _finite_field(size: int) -> tuple[Callable[[int, int], int], list[int]] | None:
    """Addition in the field of this size, and the powers of a primitive element. None if there is none.

    An element is a polynomial, written as the number whose digits in the prime base are its coefficients.
    """
    prime = next((factor for factor in range(2, isqrt(size) + 1) if size % factor == 0), size)
    units = [1]
    while units[-1] * prime < size:
        units.append(units[-1] * prime)
    if units[-1] * prime != size:
        return None

    def add(one: int, other: int, times: int = 1) -> int:
        return sum((one // unit + times * (other // unit)) % prime * unit for unit in units)

    # Multiplying by x shifts the digits up. Try each value for the digit that falls off the top.
    for overflow in range(1, size):
        powers = [1]
        for _ in range(size - 2):
            top, rest = divmod(powers[-1], units[-1])
            powers.append(add(rest * prime, overflow, top))
        if len(set(powers) - {0}) == size - 1:
            return add, powers
    return None
