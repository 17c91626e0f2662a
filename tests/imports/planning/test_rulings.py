import pytest

from league.files.exports.downloads import Spreadsheet
from league.files.tables.stage_cells import list_cell
from league.models import Adjustment
from league.services.club.roster import add_team
from tests.imports.steps import answer, confirm, faults, preview


def adjusting(name, *, in_ruling=None):
    cell = list_cell([[in_ruling or name, -2, "Late"]])
    row = {"date": "2026-01-13", "team_a": name, "team_b": "Treys", "score": "7-3", "adjustments": cell}
    return Spreadsheet("games", list(row), [row]).as_csv().content


@pytest.mark.parametrize(
    ("written", "team"), [("Oaks: Ann Oak, Bo Oak", "Oaks"), ("Aces*", "Aces"), ("The Big Ones", "Aces")]
)
def test_a_ruling_means_by_a_name_whoever_the_games_do(director, written, team):
    add_team(director, name="Aces")
    upload = preview(director, "scores", adjusting(written))
    if written == "The Big Ones":
        upload = answer(upload, same_as=[{"kind": "team", "written": written, "like": "Aces"}])
    assert not faults(upload)

    confirm(upload)

    assert Adjustment.objects.get().entrant.name == team


def test_a_ruling_for_somebody_in_no_game_is_a_fault(director):
    upload = preview(director, "scores", adjusting("Aces", in_ruling="Kings"))

    assert "“Kings”, who is in no game" in faults(upload)[2]
