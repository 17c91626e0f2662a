import re

import pytest

from league.web import tags


def test_halves_round_up_and_level_has_no_sign():
    assert (tags.percent(5 / 8), tags.tenths(3.25), tags.tenths(7)) == ("63%", "3.3", "7.0")
    assert [tags.signed(number) for number in (3, 0, -2)] == ["+3", "0", "-2"]


@pytest.mark.parametrize(("marks", "drawn"), [(0, 0), (3, 3), (7, 7), (9, 7)])
def test_each_mark_is_one_stroke_of_all(marks, drawn):
    owed, made = re.findall(r' d="([^"]*)"', tags.marks(marks))

    assert (made.count("M"), owed.count("M")) == (drawn, 7 - drawn)


@pytest.mark.parametrize("pips", range(7))
def test_a_trump_is_drawn_with_its_pips(pips):
    assert tags.trump(str(pips)).count("<circle") == pips
