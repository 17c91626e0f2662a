from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.ranking import Criterion, Played, Result, rank, read_order


def game(first, first_score, second, second_score):
    """Each letter of a side is one entrant."""
    winner = None if first_score == second_score else int(second_score > first_score)
    return Result((tuple(first), tuple(second)), (Played((first_score, second_score), winner),), winner)


def table(entrants, results, order="wins,for,against", **options):
    standings = rank(entrants, results, read_order(order.split(",")), **options)
    return [(one.place, one.entrant, one.decided_by) for one in standings]


def records(entrants, results, **options):
    return {one.entrant: one.record for one in rank(entrants, results, **options)}


ALL_BEAT_D = [game(team, 7, "D", 3) for team in "ABC"]
CIRCLE = [game("A", 7, "B", 2), game("B", 7, "C", 5), game("C", 7, "A", 6)]
DEAD_LEVEL = [game("A", 7, "B", 5), game("B", 7, "C", 5), game("C", 7, "A", 5), *ALL_BEAT_D]


def test_a_three_way_tie_is_broken_among_the_tied_in_any_order_of_sheets():
    for results in permutations(CIRCLE + ALL_BEAT_D):
        assert table("DCBA", results, "wins,tied-diff") == [
            (1, "A", "tied-diff"),
            (2, "C", "tied-diff"),
            (3, "B", "tied-diff"),
            (4, "D", "wins"),
        ]


def test_teams_that_nothing_separates_share_a_place_in_the_order_given():
    standings = rank("CABD", DEAD_LEVEL, tuple(Criterion))
    assert [(one.place, one.entrant, one.shared, one.decided_by) for one in standings] == [
        (1, "C", True, None),
        (1, "A", True, None),
        (1, "B", True, None),
        (4, "D", False, "wins"),
    ]


def test_a_ruling_settles_exactly_the_tie_that_it_was_made_for():
    assert table("ABCD", DEAD_LEVEL, settled=["BCA"])[:3] == [
        (1, "B", "ruling"),
        (2, "C", "ruling"),
        (3, "A", "ruling"),
    ]
    assert table("ABCD", DEAD_LEVEL, settled=["BA", "DCBA"]) == table("ABCD", DEAD_LEVEL)
    assert table("ABCD", CIRCLE, settled=["BCA"]) == table("ABCD", CIRCLE)


def test_swapping_two_tie_breaks_changes_places_and_reasons():
    results = [game("A", 9, "C", 6), game("B", 7, "D", 0)]
    assert table("AB", results, "wins,for,against") == [(1, "A", "for"), (2, "B", "for")]
    assert table("AB", results, "wins,against,for") == [(1, "B", "against"), (2, "A", "against")]


def test_a_part_that_is_still_level_starts_again_from_the_first_criterion():
    results = [game("A", 7, "B", 6), game("B", 7, "C", 1), game("C", 7, "A", 6)]
    # A and B are level on 13 scored. B has the better difference, but A beat B.
    assert table("CBA", results, "tied-wins,for,diff") == [
        (1, "A", "tied-wins"),
        (2, "B", "tied-wins"),
        (3, "C", "for"),
    ]


@pytest.mark.parametrize(("cap", "scored"), [(None, 9), (7, 7)])
def test_a_cap_limits_what_a_game_counts(cap, scored):
    found = records("AB", [game("A", 9, "B", 5)], cap=cap)
    assert (found["A"].scored, found["B"].conceded, found["B"].scored) == (scored, scored, 5)


def test_a_cap_never_turns_a_win_into_a_draw():
    record = records("A", [game("A", 9, "B", 8)], cap=7)["A"]
    assert (record.wins, record.game_wins, record.diff) == (1, 1, 0)


def test_two_draws_equal_one_win():
    results = [game("A", 5, "X", 5), game("A", 5, "Y", 5), game("B", 7, "X", 0), game("B", 0, "Y", 7)]
    for order in ("wins", "share", "game-wins"):
        assert table("AB", results, order) == [(1, "A", None), (1, "B", None)]


def test_a_bye_counts_as_scored_and_has_no_opponent():
    record = records("A", [Result((("A",),), (Played((7, 4), 0),), 0)])["A"]
    assert (record.played, record.wins, record.byes, record.diff, record.schedule) == (1, 1, 1, 3, 0)


def test_a_double_forfeit_is_a_loss_for_both():
    found = records("AB", [Result((("A",), ("B",)), (Played((0, 0), None),), None, all_lost=True)])
    assert [(one.losses, one.draws, one.game_draws) for one in found.values()] == [(1, 0, 0)] * 2


def test_a_best_of_three_is_one_match_and_three_games():
    games = (Played((7, 3), 0), Played((2, 7), 1), Played((7, 6), 0))
    loser = records("B", [Result((("A",), ("B",)), games, 0)])["B"]
    assert (loser.losses, loser.games, loser.game_wins, loser.avg_for) == (1, 3, 1, Fraction(16, 3))


def test_the_draw_game_is_drawn_among_top_scorers_and_counts_the_best_rival_against():
    found = records("ABC", [Result((("A",), ("B",), ("C",)), (Played((44, 44, 10), None),), None)])
    assert [(found[one].draws, found[one].conceded) for one in "ABC"] == [(1, 44), (1, 44), (0, 44)]


def test_a_game_as_partners_is_not_a_game_among_the_tied():
    results = [game("AB", 7, "CD", 0), game("AC", 7, "BD", 5)]
    assert table("BA", results[:1], "tied-wins") == [(1, "B", None), (1, "A", None)]
    assert table("BA", results, "tied-wins") == [(1, "A", "tied-wins"), (2, "B", "tied-wins")]


def test_averages_compare_unequal_numbers_of_games_and_put_no_games_last():
    results = [game("A", 7, "X", 3), game("A", 7, "Y", 3), game("B", 7, "X", 4)]
    assert [row[1] for row in table("NBA", results, "avg-against")] == ["A", "B", "N"]


def test_strength_of_schedule_favours_whoever_met_the_better_opponents():
    results = [game("A", 7, "X", 0), game("B", 7, "Y", 0), game("Y", 7, "Z", 0), game("Y", 7, "X", 0)]
    assert table("AB", results, "wins,schedule") == [(1, "B", "schedule"), (2, "A", "schedule")]
    assert records("B", results)["B"].schedule == Fraction(2, 3)


@pytest.mark.parametrize(
    ("names", "message"),
    [(["wins", "luck"], '"luck" is not'), (["for", " FOR"], '"for".*twice'), ([], "empty")],
)
def test_a_bad_order_is_refused_by_name(names, message):
    with pytest.raises(ValueError, match=message):
        read_order(names)


def test_every_criterion_has_a_label_of_its_own():
    assert len({criterion.label for criterion in Criterion}) == len(Criterion)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    rows=st.lists(st.tuples(st.permutations("ABCDEF"), st.integers(5, 8), st.integers(5, 8)), max_size=12),
    order=st.lists(st.sampled_from(Criterion), min_size=1, unique=True),
)
def test_places_count_those_ahead_whatever_the_order_of_teams_and_results(rows, order):
    results = [game(teams[0], first, teams[1], second) for teams, first, second in rows]
    places = {one.entrant: one.place for one in rank("ABCDEF", results, order)}
    assert places == {one.entrant: one.place for one in rank("FEDCBA", results[::-1], order)}
    assert all(place == 1 + sum(other < place for other in places.values()) for place in places.values())
