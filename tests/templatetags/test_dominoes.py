import re

import pytest
from django.utils.html import strip_tags

from league.models import Match, Round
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


@pytest.mark.parametrize(
    ("best_of", "results", "written", "has_strokes"),
    [
        (1, [], "", False),
        (1, [[[7, 2], 0]], "2", True),
        (1, [[[], 0]], "", False),
        (3, [[[7, 2], 0], [[], 1], [[], 0]], "2 · W · L", False),
    ],
)
def test_a_tally_has_each_games_score_or_else_who_won(best_of, results, written, has_strokes):
    match = Match(round=Round(best_of=best_of), results=results)

    drawn = dominoes.tally(match, 1, strokes=True)

    assert (strip_tags(drawn).strip(), dominoes.marks(2) in drawn) == (written, has_strokes)
    assert "<svg" not in dominoes.tally(match, 1)
