"""Known full cycles for rotating partners: nobody partners twice, and no two are opponents more than twice.

With 4k or 4k+1 players these are perfect whist schedules. Each is one round, shifted again and again.
"""

from collections.abc import Callable
from math import isqrt

from league.pairing.all_play_all import cycle_length

Tables = list[tuple[int, ...]]

# First rounds, as N E S W at each table. Those for multiples of 4 are due to Richard DeVenezia (to 16)
# and Durango Bill (20 to 32). The tests develop and count every one.
_FIRST_ROUNDS = {
    4: "3 1 0 2",
    6: "1 0 2 4",
    7: "6 1 2 3",
    8: "7 1 0 5, 2 4 3 6",
    10: "3 4 2 6, 5 0 1 7",
    11: "5 10 2 3, 4 8 9 6",
    12: "11 8 0 9, 1 2 7 5, 3 4 10 6",
    14: "3 13 11 12, 6 0 2 5, 1 8 4 10",
    15: "5 3 11 6, 8 7 12 14, 0 9 1 4",
    16: "15 8 0 13, 1 4 3 7, 2 11 9 12, 5 6 14 10",
    18: "8 16 13 2, 6 11 7 9, 0 4 12 1, 14 5 3 15",
    19: "15 16 10 12, 17 3 4 6, 2 14 9 5, 18 7 1 8",
    20: "14 19 15 0, 16 1 18 10, 4 6 7 13, 5 12 9 17, 2 3 8 11",
    21: "15 6 12 13, 14 20 8 10, 19 16 0 11, 17 7 4 3, 18 1 9 2",
    22: "4 14 21 13, 19 8 10 18, 12 9 5 6, 17 1 11 15, 0 7 20 3",
    23: "12 17 18 22, 20 13 5 3, 19 10 7 8, 0 9 4 6, 14 11 21 2",
    24: "17 3 18 13, 20 6 22 9, 15 8 19 16, 5 2 10 11, 21 23 4 0, 7 1 14 12",
    26: "2 5 22 6, 17 7 9 11, 19 18 4 23, 24 12 21 3, 13 20 25 10, 16 1 14 8",
    27: "26 23 25 19, 0 11 8 17, 6 5 1 20, 12 10 21 7, 2 24 4 14, 15 3 22 16",
    28: "22 1 23 14, 5 8 7 17, 9 4 12 11, 21 10 25 18, 19 3 24 15, 20 6 26 16, 2 27 13 0",
    30: "18 9 4 12, 21 20 16 19, 11 5 24 14, 28 7 8 26, 23 1 17 13, 10 27 2 25, 22 3 15 29",
    31: "26 14 18 3, 20 17 5 19, 7 1 25 27, 4 9 11 8, 0 13 21 10, 24 2 12 29, 6 22 15 28",
    32: "24 31 25 0, 9 28 11 5, 10 22 13 26, 7 2 12 15, 21 20 27 29, 23 8 30 19, 4 3 14 17, 6 1 18 16",
    33: "16 26 18 30, 14 32 6 17, 9 0 23 7, 20 15 8 21, 31 4 1 3, 22 2 27 11, 5 19 25 29, 13 28 24 12",
    34: "21 3 26 4, 14 22 27 24, 1 33 13 17, 7 9 15 20, 18 29 28 32, 2 5 11 12, 19 10 25 6, 30 8 16 23",
    35: "23 29 20 18, 21 5 19 32, 14 27 2 22, 16 0 31 28, 13 24 17 34, 11 26 30 12, 15 25 33 3, 8 1 7 10",
    36: "28 5 18 13, 17 16 19 32, 3 4 6 33, 24 10 7 14, 22 26 9 15, 27 31 12 1, 29 0 8 35, 34 11 25 23, "
    "20 2 21 30",
    38: "37 7 33 16, 14 19 1 2, 15 8 26 13, 31 21 25 23, 4 28 34 18, 3 6 17 32, 5 9 20 10, 27 30 11 12, "
    "22 0 29 35",
    39: "37 6 15 13, 0 35 12 26, 28 3 4 22, 25 30 20 33, 5 16 36 32, 27 17 14 21, 19 24 8 38, 1 23 11 29, "
    "7 10 9 31",
    42: "15 35 1 25, 33 23 20 11, 16 2 40 17, 36 19 34 39, 31 26 14 0, 5 13 6 7, 27 21 38 12, 8 29 3 32, "
    "10 22 18 41, 24 37 28 30",
    43: "18 31 33 40, 34 14 32 17, 27 20 0 26, 22 36 2 24, 12 3 30 11, 23 5 1 9, 7 19 8 38, 42 37 10 4, "
    "16 6 21 13, 15 25 28 39",
}


def known_cycle(count: int) -> list[Tables] | None:
    if count in _FIRST_ROUNDS:
        first = [[int(seat) for seat in table.split()] for table in _FIRST_ROUNDS[count].split(",")]
        # With a multiple of 4, the last player stays put while the others move round.
        moving = count if count % 4 else count - 1
        return [
            [tuple((seat + shift) % moving if seat < moving else seat for seat in table) for table in first]
            for shift in range(cycle_length(count))
        ]
    if count % 4 == 1 and (field := _finite_field(count)):
        add, powers = field
        first = [powers[table :: count // 4] for table in range(count // 4)]
        return [[tuple(add(seat, shift) for seat in table) for table in first] for shift in range(count)]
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
