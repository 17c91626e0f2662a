from itertools import pairwise

import pytest

from league.queries.rounds.brackets import event_brackets
from tests import club
from tests.playing import built, numbered, play_out, seeded


@pytest.mark.parametrize(("count", "format_"), [(2, "double"), (11, "single"), (37, "double")])
def test_boxes_never_overlap_and_each_is_on_one_page(director, count, format_, django_assert_num_queries):
    event = seeded(director, numbered(count), stage={"format": f"{format_}_elimination", "consolation": True})

    with django_assert_num_queries(4):
        (bracket,) = event_brackets(event)

    parts = [part for tree in bracket.trees for part in tree.split(3, 4)]
    assert sorted(box.number for part in parts for box in part.boxes) == [box.number for box in bracket.boxes]
    assert all(len(part.columns) <= 3 and part.rows <= 4 for part in parts)
    for tree in (*bracket.trees, *bracket.from_round(2).trees, *parts):
        for column in tree.columns:
            assert all(low.row - high.row >= 1 for high, low in pairwise(column.boxes))
            assert column.boxes[-1].row <= tree.rows - 1


def test_a_box_has_seeds_scores_and_a_line_to_the_next(director):
    event = seeded(director, "ABCD", stage={"format": "single_elimination", "best_of_by_round": [1, 3]})
    club.play(director, event, A=7, D=5)
    assert event_brackets(event)[0].champion == ""
    play_out(director, event)

    (bracket,) = event_brackets(event)

    first, _, final = bracket.boxes
    assert [(line.seed, line.name, line.score, line.won) for line in first.lines] == [
        (1, "A", "7", True),
        (4, "D", "5", False),
    ]
    assert ([line.score for line in final.lines], final.row, bracket.champion) == (["2", "0"], 0.5, "A")
    assert bracket.trees[0].path == "M0.88 0.5L0.94 0.5L0.94 1L1 1M0.88 1.5L0.94 1.5L0.94 1L1 1"


def test_a_read_that_a_redraw_cuts_in_two_leaves_the_bracket_out(director):
    event = seeded(director, "ABCD", stage={"format": "single_elimination"})

    event.stages.get().entries.all().delete()

    assert event_brackets(event) == []
    assert [row.place for row in built(event).rows] == [1] * 4
