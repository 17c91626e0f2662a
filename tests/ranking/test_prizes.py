from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from league.ranking.prizes import split_on_ties, whole_cents


def test_thirds_of_a_dollar_make_a_dollar():
    assert whole_cents([Fraction(100, 3)] * 3) == [34, 33, 33]


def test_those_who_tie_share_the_places_that_they_fill():
    assert split_on_ties({1: 5000, 2: 3000, 3: 2001}, [1, 2, 3, 3, 5]) == [5000, 3000, 1001, 1000, 0]


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.integers(0, 10**6), min_size=1, max_size=6), st.lists(st.integers(1, 4), min_size=6))
def test_no_cent_is_made_or_lost(worth, group_sizes):
    places = [1 + sum(group_sizes[:index]) for index, size in enumerate(group_sizes) for _ in range(size)]

    assert sum(split_on_ties(dict(enumerate(worth, 1)), places)) == sum(worth)
