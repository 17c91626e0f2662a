import subprocess
import sys

from benchmarks.ratings import recovery
from league.ranking.ratings import NEWCOMER, RatedGame, rate


def test_ratings_recover_known_strengths_and_improve_with_games():
    early, late = recovery(10, seed=1), recovery(200, seed=1)

    assert early.rating < 0.85 < late.rating


def test_a_win_over_strong_opponents_counts_for_more():
    history = [RatedGame(([1, 2], [3, 4]), 0)] * 10

    rated = rate([*history, RatedGame(([5, 6], [1, 2]), 0), RatedGame(([7, 8], [3, 4]), 0)])

    assert rated[5].mu > rated[7].mu > NEWCOMER
    assert (rated[1].games, rated[5].games) == (11, 1)
    assert rated[1].sigma < rated[5].sigma


def test_a_draw_between_equals_moves_nobody_and_the_unnamed_get_no_rating():
    rated = rate([RatedGame(([1, 2], [None, None]), None)])

    assert {player: one.mu for player, one in rated.items()} == {1: NEWCOMER, 2: NEWCOMER}


def test_the_winner_of_a_draw_game_gains_on_the_other_two():
    rated = rate([RatedGame(([1], [2], [3]), 2)])

    assert rated[3].mu > NEWCOMER > rated[1].mu == rated[2].mu


def test_the_library_is_not_loaded_until_it_is_used():
    code = "import sys, league.ranking.ratings; print('openskill' in sys.modules)"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
