"""What a file says by where things stand: dates, remarks, totals and the order of its sides."""

import pytest

from league.files.tables.cells import date_readings
from league.models import Event, Player, Team
from tests.imports.steps import fates, imported, preview, records, said


@pytest.mark.parametrize("text", ["March 13-14", "Oct. 10 & 11", "Sat, May 9th - 10th"])
def test_several_days_are_not_a_day_and_a_year(text):
    assert date_readings(text) == (None, None)


@pytest.mark.parametrize("heading", ["March 11 2025", ",March 11 2025"])
def test_a_lone_date_dates_the_games_below_it(director, heading):
    text = f"March 4 2025\nNo.,Home,Away,Score\n1,Owls,Hawks,7-3\n{heading}\n1,Owls,Jays,7-2\n"
    imported(director, "scores", text)
    assert sorted(event.date.day for event in Event.objects.all()) == [4, 11]


@pytest.mark.parametrize(("remark", "warned"), [("VOID - replay", True), ("L", True), ("Close", False)])
def test_a_remark_that_gainsays_the_score_is_warned_of(director, remark, warned):
    upload = preview(director, "scores", f"Date,Home,Away,Score,Notes\n2025-03-04,Owls,Jays,7-5,{remark}\n")
    assert upload.status == "ready"
    assert (remark in said(upload)) == warned


@pytest.mark.parametrize(
    "text",
    [
        "Date,Visitor,Score,Home,Score\n2025-06-03,Owls,7,Hawks,3",
        "Date,Away,Home,Score\n2025-06-03,Owls,Hawks,7-3",
        "Date,Away,Home,Home score,Away score\n2025-06-03,Owls,Hawks,3,7",
        "Date,Loser,Score,Winner,Score\n2025-06-03,Hawks,3,Owls,7",
    ],
)
def test_a_score_goes_with_its_side_where_the_second_side_is_written_first(director, text):
    imported(director, "scores", text)
    assert records(Event.objects.get()) == {"Owls": (1, 0, 7), "Hawks": (0, 1, 3)}


def test_a_total_under_two_columns_of_names_is_nobody(director):
    assert fates(preview(director, "roster", "Last,First\nAsh,Al\nTotal,1")) == ["new", "left_out"]


def test_contact_details_in_a_name_stay_out_of_it(director):
    imported(director, "roster", "Name,Team\nAnn Oak 555-0142,Owls ann@example.com")
    assert (Player.objects.get().name, Team.objects.get().name) == ("Ann Oak", "Owls")
