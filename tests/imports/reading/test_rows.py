"""Every row is accounted for, and no cell that is not understood passes for an empty one."""

import pytest

from league.models import Event, Match, Player, Team
from tests.imports.steps import answer, confirm, fates, faults, imported, preview, records, said

HEAD = "Date,Team,Opponent,Result\n2025-06-03,Owls,Larks,"


@pytest.mark.parametrize(
    "result", ["W", "H", "Larks", "Owls won", "7", "7-2?x", "7-2 7-3", "#REF!", "played"]
)
def test_a_result_that_is_not_understood_is_a_fault_that_quotes_it(director, result):
    upload = preview(director, "scores", HEAD + result)

    assert f"“{result}”" in faults(upload)[2]
    assert upload.rows.get().ask == {"column": "score", "text": result, "choices": []}
    assert "7–5." in said(answer(upload, mends={"2": {"score": "7-5"}}))


@pytest.mark.parametrize(
    ("result", "outcome", "winner"),
    [
        ("", "not_played", None),
        ("Postponed", "not_played", None),
        ("7-0 (forfeit)", "forfeit", 0),
        ("L by forfeit", "forfeit", 1),
        ("L 2–7", "played", 1),
        ("5 to 3, time", "time_called", 0),
    ],
)
def test_a_result_in_one_cell(director, result, outcome, winner):
    imported(director, "scores", f'{HEAD}"{result}"')

    assert Match.objects.values_list("outcome", "winner").get() == (outcome, winner)


def test_the_director_is_asked_who_won_a_forfeit_and_only_once(director):
    upload = preview(director, "scores", f"{HEAD}forfeit")
    assert upload.rows.get().ask["choices"] == [["Owls", "Owls won"], ["Larks", "Larks won"]]

    confirm(answer(upload, mends={"2": {"winner": "Larks"}}))

    assert records(Event.objects.get())["Larks"] == (1, 0, 7)
    assert fates(preview(director, "scores", f"{HEAD}forfeit")) == ["unchanged"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Date,Home,Away,Score,Winner\n2025-06-03,Owls,Larks,,Owls", "“Owls” won, but has no score"),
        ("Date,Winners,Losers,Score\n2025-06-03,Owls,Larks,2-7", "winner is given as Owls"),
        (f"{HEAD}L 7-2", "winner is given as Larks"),
        ("Date,Home,Away,Score 1,Score 2,Final\n2025-06-03,Owls,Larks,7,2,7-3", "other columns have 7-2"),
        ("Date,Home,Away,Score\n2025-06-03,#N/A,Larks,7-2", "“#N/A”"),
    ],
)
def test_a_row_that_is_at_odds_with_itself_is_a_fault(director, content, cause):
    assert cause in faults(preview(director, "scores", content))[2]


def test_a_result_in_a_column_that_is_left_out_is_pointed_out(director):
    upload = preview(director, "scores", "Date,Home,Away,Score,Notes\n2025-06-03,Owls,Larks,,forfeit")

    assert "left out has “forfeit”" in said(upload)


def test_rows_that_are_no_games_are_listed_as_left_out(director):
    rows = (
        "2025-06-03,Owls,Larks,7-2,\n,,,,Fan broke\n2025-06-10,,,,No games\n2025-06-17,TBD,Jays,,\nKept by Al"
    )

    upload = preview(director, "scores", f"Date,Home,Away,Score,Notes\n{rows}")

    assert upload.summary == "1 game on 1 date, 2 teams, 4 rows left out"


def test_a_list_of_members_as_a_secretary_keeps_it(director):
    rows = [
        "Members",
        "Name,Cell,Home Phone,Email",
        "Al Oak,,555-0111,none",
        "Cal & Dot Ash,555-0112,555-0113,cal@example.com; dot@example.com",
        '"Elm, Bea",n/a,,no email',
        "Total members: 4",
        "Updated 6/3/2025",
    ]

    upload = imported(director, "roster", "\n".join(rows))

    assert list(Player.objects.values_list("name", "phone", "email")) == [
        ("Al Oak", "555-0111", ""),
        ("Bea Elm", "", ""),
        ("Cal Ash", "555-0112", "cal@example.com"),
        ("Dot Ash", "555-0112", "dot@example.com"),
    ]
    assert (upload.summary, Team.objects.count()) == ("4 people, 2 rows left out", 0)
    assert set(fates(preview(director, "roster", "\n".join(rows)))) == {"unchanged", "left_out"}


def test_a_name_that_looks_like_a_note_can_be_put_back(director):
    upload = preview(director, "roster", "Team\nTotal Eclipse\nTotal 42")
    assert fates(upload) == ["new", "left_out"]

    assert fates(answer(upload, left_out={"3": False})) == ["new", "new"]
