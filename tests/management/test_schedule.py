import json

import pytest
from django.core.management import call_command

from league.errors import Unreadable


def test_json_has_a_line_for_each_round(capsys):
    call_command("schedule", "round-robin", "--entrants=7", "--rounds=3", "--json")
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["round"] for line in lines] == [1, 2, 3]
    assert all(sorted(sum(line["tables"], line["out"])) == list(range(1, 8)) for line in lines)


def test_the_report_shows_the_same_partners_as_the_json_and_judges_the_draw(capsys):
    call_command("schedule", "rotating", "--entrants=5", "--json")
    first = json.loads(capsys.readouterr().out.splitlines()[0])
    north, east, south, west = first["tables"][0]
    call_command("schedule", "rotating", "--entrants=5")
    report = capsys.readouterr().out
    assert report.startswith(f"Round 1\n  Table 1: {north} and {south} against {east} and {west}\n")
    assert "No repeated partners." in report


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rotating --entrants=3", "at least 4 players"),
        ("round-robin --entrants=4 --rounds=9", "Play 3 or fewer"),
        (f"round-robin --entrants={10**30}", "from 2 to 2000"),
    ],
)
def test_an_impossible_call_says_what_would_work(arguments, message):
    with pytest.raises(Unreadable, match=message):
        call_command("schedule", *arguments.split())
