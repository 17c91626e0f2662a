import re

import pytest

from league.templatetags import dominoes


def test_halves_round_up_and_level_has_no_sign():
    assert (dominoes.percent(5 / 8), dominoes.tenths(3.25), dominoes.tenths(7)) == ("63%", "3.3", "7.0")
    assert [dominoes.signed(number) for number in (3, 0, -2)] == ["+3", "0", "-2"]


@pytest.mark.parametrize(("marks", "drawn"), [(0, 0), (3, 3), (7, 7), (9, 7)])
def test_each_mark_is_one_stroke_of_all(marks, drawn):
    owed, made = re.findall(r' d="([^"]*)"', dominoes.marks(marks))

    assert (made.count("M"), owed.count("M")) == (drawn, 7 - drawn)


@pytest.mark.parametrize("pips", range(7))
def test_a_trump_is_drawn_with_its_pips(pips):
    assert dominoes.trump(str(pips)).count("<circle") == pips
