import pytest

from league.pairing import Impossible, Seating, describe, place_tables, rotating, round_robin, suggest

FOUR_MATCHES = Seating(((1, 2), (3, 4), (5, 6), (7, 8)))
NAMES = dict(enumerate(["Ann", "Bo", "Cy", "Di", "Ed"])).get


def test_more_matches_than_tables_are_played_in_turns():
    assert place_tables(FOUR_MATCHES, table_count=3, first_table=5) == [(5, 1), (6, 1), (7, 1), (5, 2)]
    with pytest.raises(Impossible, match="at least 1 table"):
        place_tables(FOUR_MATCHES, table_count=0)


def test_a_player_who_cannot_move_keeps_one_table_all_night():
    for seating in rotating(range(12), seed=1):
        placed = dict(zip(place_tables(seating, fixed={7: 2}), seating.tables, strict=True))
        assert sorted(placed) == [(1, 1), (2, 1), (3, 1)]
        assert 7 in placed[2, 1]


def test_two_who_cannot_move_meet_at_the_lower_table_or_take_turns_at_a_shared_one():
    assert place_tables(FOUR_MATCHES, fixed={7: 3, 8: 1}) == [(2, 1), (3, 1), (4, 1), (1, 1)]
    assert place_tables(FOUR_MATCHES, fixed={1: 2, 3: 2}) == [(2, 1), (2, 2), (1, 1), (3, 1)]


def test_a_perfect_draw_is_described_as_one():
    assert describe(rotating(range(5), seed=1), NAMES, partners=True) == [
        "No repeated partners.",
        "Everyone partners everyone else once.",
        "Everyone plays against everyone else twice.",
        "Everyone sits out once.",
    ]


def test_a_few_repeats_are_named_and_many_are_counted():
    draw = [Seating(((0, 1),), (2,)), Seating(((1, 0),), (3,))]
    assert describe(draw, NAMES, partners=False) == [
        "Ann and Bo meet twice.",
        "Cy and Di have a bye once each.",
    ]
    assert describe([Seating(((0, 1, 2, 3),))] * 2, NAMES, partners=True) == [
        "Ann and Cy are partners twice.",
        "Bo and Di are partners twice.",
        "4 pairs meet twice, and none more often.",
        "Nobody sits out.",
    ]
    assert describe(round_robin(range(147), seed=1, rounds=5), str, partners=False) == [
        "No repeated opponents.",
        "5 of the 147 have a bye once each.",
    ]


@pytest.mark.parametrize(
    ("count", "minutes", "teams", "best"),
    [
        (6, 180, True, ("round_robin", 5, 1, 175)),
        (16, 240, True, ("pools", 3, 4, 210)),
        (16, 140, True, ("swiss", 4, 1, 140)),
        (147, 180, True, ("round_robin", 5, 1, 175)),
        (5, 300, False, ("rotating", 5, 1, 175)),
        (30, 10, False, ("rotating", 1, 1, 35)),
    ],
)
def test_the_best_format_that_fits_comes_first(count, minutes, teams, best):
    first = suggest(count, minutes, teams=teams)[0]
    assert (first.format, first.rounds, first.pools, first.minutes) == best


def test_every_field_gets_suggestions_that_fit():
    for count in range(2, 40):
        for minutes in (35, 120, 600):
            assert max(one.minutes for one in suggest(count, minutes, teams=True)) <= minutes
