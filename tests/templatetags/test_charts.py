from django.template import Context, Template
from django.utils.html import strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st

from league.queries.rounds.cards import event_rounds
from league.queries.sheets.hand_text import tell_hands
from league.templatetags.chart_layout import HEIGHT, lead_chart, line_chart
from league.templatetags.charts import lead_rows
from tests import club
from tests.seasons import write


def swing(card, version):
    context = Context({"card": card, "hands": tell_hands(card, version)})
    drawn = Template("{% load charts %}{% swing card hands %}").render(context)
    return " ".join(strip_tags(drawn.replace("<t", " <t")).split())


def test_the_swing_gives_the_lead_after_each_hand(director, night):
    card = club.card_of(night, "A", "B")
    ours = card.sides[0].name

    shown = swing(card, write(director, card, hands=club.SEVEN_TWO))

    assert f"1 {ours} 1 2 Tied 0 3 Tied 0 4 {ours} 2 5 {ours} 3 6 {ours} 2 7 {ours} 3" in shown
    assert swing(card, write(director, card, final=(7, 2))) == ""


def test_a_name_in_the_swings_table_stays_text():
    rows = lead_rows(lead_chart([1, -1]), "<i>Us", "<i>Them")

    assert "<td>&lt;i&gt;Us</td>" in rows
    assert "<td>&lt;i&gt;Them</td>" in rows


def test_with_three_sides_the_swing_gives_each_score(director):
    card = event_rounds(club.night(director, "PQR", rules_name="draw"))[0].tables[0]
    hands = [{"out": "2", "left1": "4", "left2": "0", "left3": "5"}]
    hands += [{"out": "1", "left1": "0", "left2": "25", "left3": "20"}]

    assert "Hand 1 0 9 0 Hand 2 45 9 0" in swing(card, write(director, card, hands=tuple(hands)))


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.integers(0, 5000), min_size=2, max_size=60), st.sampled_from([1, 2, 5000]))
def test_a_line_stays_in_its_frame_and_more_is_higher(values, divisor):
    values = [value / divisor for value in values]

    chart = line_chart([str(step) for step in range(len(values))], [("A", values)], "{:.4g}".format)

    heights = [float(point.split(",")[1]) for point in chart.lines[0].path.split()]
    assert all(0 <= height <= HEIGHT for height in heights)
    assert heights[values.index(max(values))] == min(heights)
    assert 2 <= len({level.label for level in chart.levels}) == len(chart.levels) <= 7
    assert len(chart.steps) <= 4


def test_a_lead_goes_up_for_the_first_side_and_down_for_the_second():
    chart = lead_chart([2, 0, -1])

    ahead, level, behind = chart.bars
    assert ahead.top + ahead.height == chart.level == behind.top
    assert (ahead.height, level.height) == (2 * behind.height, 0)
