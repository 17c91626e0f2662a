"""The web process is killed while sheets are being saved. SEVENMARKS_KILLS=50 runs a longer series."""

import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import requests

from tests.api.callers import ok
from tests.failures.hall import Sheet
from tests.support.processes import PATIENCE

KILLS = int(os.environ.get("SEVENMARKS_KILLS", "3"))
TYPISTS = 4


def type_until_cut_off(desk, night, matches, histories, acknowledged, rng):
    """Enter and correct sheets. Gives the one that got no answer."""
    while True:
        match = rng.choice(matches)
        base = len(histories[match])
        sheet = Sheet.varied(f"Sheet {base + 1} of match {match}", base + match)
        try:
            answer = desk.save(night, match, sheet, base=base)
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            return match, sheet
        assert ok(answer, 201)["number"] == base + 1
        histories[match].append(sheet)
        acknowledged.release()


def kill_while_saving(hall, night, histories, rng):
    acknowledged = threading.Semaphore(0)
    with ThreadPoolExecutor(TYPISTS) as pool:
        typists = [
            pool.submit(
                type_until_cut_off,
                *(hall.desk(), night, night.matches[typist::TYPISTS], histories, acknowledged),
                random.Random(rng.random()),
            )
            for typist in range(TYPISTS)
        ]
        saving = all(acknowledged.acquire(timeout=PATIENCE) for _ in range(rng.randint(4, 12)))
        time.sleep(rng.uniform(0, 0.05))  # Not always just after a commit.
        hall.site.kill()
    unanswered = [typist.result() for typist in typists]
    assert saving
    return unanswered


def test_every_acknowledged_sheet_survives_a_kill_and_none_is_half_saved(hall):
    night, rng = hall.night(teams=8), random.Random(42)
    histories = {match: [] for match in night.matches}
    saved_unanswered = 0

    for _ in range(KILLS):
        unanswered = kill_while_saving(hall, night, histories, rng)
        hall.start_again()

        # A sheet that got no answer is there whole, or not at all.
        labels = {label for (label,) in hall.sql("SELECT reason FROM league_sheetversion")}
        arrived = {match: [*histories[match], sheet] for match, sheet in unanswered if sheet.label in labels}
        hall.check_holds(night, histories | arrived)
        saved_unanswered += len(arrived)

        # Either way, sending it again leaves it there once.
        for match, sheet in unanswered:
            ok(hall.api.save(night, match, sheet, base=len(histories[match])), 201)
            histories[match].append(sheet)
        hall.check_holds(night, histories)

    if not hall.env:
        assert hall.sql("PRAGMA integrity_check") == [("ok",)]
    sheets = sum(map(len, histories.values()))
    print(f"{KILLS} kills, {sheets} sheets, of which {saved_unanswered} were saved but never answered")
