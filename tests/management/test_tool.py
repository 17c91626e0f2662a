import json
import subprocess

import pytest

from tests.support.processes import program
from tests.support.product import environment


@pytest.fixture
def games(tmp_path):
    file = tmp_path / "games.csv"
    file.write_text("team_a,score_a,team_b,score_b\nDvořák,7,Peña,3\n", encoding="utf-8")
    return file


def test_json_is_utf8_on_any_console_and_no_data_folder_is_made(sevenmarks, games, data_dir):
    run = sevenmarks("rank", games, "--json", env={"PYTHONIOENCODING": "ascii"})

    assert [json.loads(line)["team"] for line in run.stdout.splitlines()] == ["Dvořák", "Peña"]
    assert (run.returncode, run.stderr) == (0, "")
    assert not data_dir.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["lost.csv"], "no such file"), (["a.csv", "--up"], "--up")]
)
def test_a_bad_file_or_call_gets_one_message_and_status_2(sevenmarks, arguments, cause):
    run = sevenmarks("rank", *arguments)

    (message,) = run.stderr.splitlines()
    assert cause in message
    assert (run.returncode, run.stdout) == (2, "")


def test_a_closed_pipe_is_no_fault(games, data_dir):
    command = [program("sevenmarks"), "rank", games]
    with subprocess.Popen(
        command, env=environment(data_dir), stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        run.stdout.close()
        assert run.stderr.read() == b""
