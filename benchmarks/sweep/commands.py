"""Run each command that works on a club or a file, in a process of its own."""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.sweep.club import Sample
from benchmarks.sweep.routes import signed_in
from league.models import Replay
from tests import photos
from tests.site.sized_club import TEAMS

LEFT_OUT = ("launch", "publish", "serve")
TIME, PEAK = "Commands, ms", "Commands, MB resident at the peak"
# A child's peak starts at its parent's size, so a small process starts the command and reports on it.
_WATCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print((used.ru_utime + used.ru_stime) * 1000, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
"""


def lines(size: int, folder: Path) -> dict[str, list[object]]:
    """Return each command's arguments, in the order to run them."""
    return {
        "blanksheet": [folder / "blank.pdf"],
        "schedule round-robin": ["--entrants", TEAMS * size],
        "schedule rotating": ["--entrants", TEAMS * size, "--rounds", 12],
        "rank": [folder / "schedule.csv"],
        "checksheets": [folder / "hands.xlsx"],
        "replay": [folder / "hands.jsonl"],
        "readsheets": [folder / "sheet.jpg"] * -(-size // 4),
        "migrate": [],
        "changepassword": ["Director"],
        "backup": [folder / "club.zip"],
        "restore": [folder / "club.zip"],
    }


def sweep(sample: Sample, only: str = "") -> dict[str, dict[str, float]]:
    figures: dict[str, dict[str, float]] = {TIME: {}, PEAK: {}}
    with TemporaryDirectory() as scratch:
        _write_files(sample, folder := Path(scratch))
        for name, arguments in lines(sample.size, folder).items():
            if re.search(only, name):
                command = [sys.executable, "-m", "league.cli", *name.split(), *map(str, arguments)]
                watched = [sys.executable, "-c", _WATCHER, *command]
                said = subprocess.check_output(watched, input="a sample password\n", text=True)
                figures[TIME][name], figures[PEAK][name] = map(float, said.split())
    return figures


def _write_files(sample: Sample, folder: Path) -> None:
    client, slug = signed_in(sample), sample.events["championship"]["slug"]
    for name in ("schedule.csv", "hands.xlsx"):
        (folder / name).write_bytes(client.get(f"/events/{slug}/{name}").content)
    (folder / "hands.jsonl").write_text(
        f"{json.dumps(Replay.objects.latest('pk').record)}\n" * 25 * sample.size
    )
    game = photos.game(seed=sample.size)
    (folder / "sheet.jpg").write_bytes(photos.photo_of_blank(game.rows, game.final))
