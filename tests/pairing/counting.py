"""Counts made without the code under test."""

from collections import Counter
from itertools import combinations


def tables(seatings):
    return [table for seating in seatings for table in seating.tables]


def met(seatings):
    return Counter(frozenset(two) for table in tables(seatings) for two in combinations(table, 2))


def partnered(seatings):
    return Counter(frozenset(table[side::2]) for table in tables(seatings) for side in (0, 1))


def opposed(seatings):
    return met(seatings) - partnered(seatings)


def rest_spread(seatings, entrants):
    rests = [sum(entrant in seating.out for seating in seatings) for entrant in entrants]
    return max(rests) - min(rests)


def all_seated_once(seatings, entrants):
    return all(sorted(sum(seating.tables, seating.out)) == sorted(entrants) for seating in seatings)
