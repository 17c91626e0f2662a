"""Pair people off in each of several rounds without using any pair twice.

This is the hill climb of Dinitz and Stinson: a step adds a pair or trades one for another, so it never
loses ground, and it gets out of the dead ends that filling one round at a time runs into.
"""

from collections.abc import Iterable, Sequence
from random import Random

from league.pairing.seating import Pair, pair

_STEPS_PER_SEAT = 40
_SPARE_STEPS = 500
_MAX_STEPS = 1_000_000


def fresh_pairs(
    attendance: Sequence[Sequence[int]], barred: Iterable[Pair], random: Random
) -> list[list[Pair]]:
    """Each round's pairs, for people numbered from 0. Those for whom no new pair was found are left out."""
    size = 1 + max(map(max, attendance))
    # Sets of people are bit masks, which keeps a step quick at any size.
    allowed = [~(1 << person) for person in range(size)]
    for one, other in barred:
        if other < size:
            allowed[one] &= ~(1 << other)
            allowed[other] &= ~(1 << one)
    unused = list(allowed)
    present = [sum(1 << person for person in people) for people in attendance]
    single = list(present)
    mates: list[dict[int, int]] = [{} for _ in attendance]
    round_of: dict[Pair, int] = {}
    unfinished = list(range(len(attendance)))

    def any_of(people: int) -> int:
        start = int(random.random() * size)
        if not people >> start:
            start = 0
        rest = people >> start
        return start + (rest & -rest).bit_length() - 1

    def toggle(number: int, one: int, other: int) -> None:
        single[number] ^= 1 << one | 1 << other
        unused[one] ^= 1 << other
        unused[other] ^= 1 << one

    def part(one: int, other: int) -> None:
        number = round_of.pop(pair(one, other))
        del mates[number][one], mates[number][other]
        if not single[number]:
            unfinished.append(number)
        toggle(number, one, other)

    for _ in range(min(_SPARE_STEPS + _STEPS_PER_SEAT * sum(map(len, attendance)), _MAX_STEPS)):
        if not unfinished:
            break
        number = random.choice(unfinished)
        one = any_of(single[number])
        if choices := single[number] & unused[one]:
            other = any_of(choices)
        elif random.random() < 0.5 and (choices := present[number] & unused[one]):
            other = any_of(choices)
            part(other, mates[number][other])
        elif choices := single[number] & allowed[one]:
            other = any_of(choices)
            part(one, other)
        else:
            continue
        mates[number][one], mates[number][other] = other, one
        round_of[pair(one, other)] = number
        toggle(number, one, other)
        if not single[number]:
            unfinished.remove(number)
    return [[(one, other) for one, other in found.items() if one < other] for found in mates]
