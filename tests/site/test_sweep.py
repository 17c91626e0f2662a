"""`python -m benchmarks.sweep` is run by hand, so these keep it working."""

import pytest
from django.core.management import get_commands

from benchmarks.sweep import club, commands, routes
from benchmarks.sweep.__main__ import SMALL, report


@pytest.mark.slow
def test_a_route_is_measured_or_named_as_left_out(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    figures, left_out = routes.sweep(club.build(SMALL), only="^(player|desk|hands-csv|sign-out|static-copy)$")
    assert [sorted(one) for one in figures.values()] == [["desk", "hands-csv", "player"]] * 4
    assert all(figure > 0 for figure in figures[routes.PEAK].values())
    assert {"sign-out", "static-copy", "api-event-list"} <= {one for its in left_out.values() for one in its}


def test_every_command_is_run_or_named_as_left_out(tmp_path):
    run = {name.split()[0] for name in commands.lines(1, tmp_path)}
    assert run | {*commands.LEFT_OUT} == {verb for verb, app in get_commands().items() if app == "league"}


def test_the_report_lists_the_worst_and_what_outgrows_the_club(capsys):
    report(
        {"ms": {"slow": 90, "steep": 2, "tiny": 1}}, {"ms": {"slow": 800, "steep": 50, "tiny": 15}}, rows=1
    )
    listed = [line.split()[0] for line in capsys.readouterr().out.splitlines() if line.startswith(" ")]
    assert listed == ["slow", "steep"]
