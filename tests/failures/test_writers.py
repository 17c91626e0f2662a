"""Sixteen writers at once, across two web processes."""

import threading
from concurrent.futures import ThreadPoolExecutor

from tests.api.callers import failure, ok
from tests.failures.hall import Sheet
from tests.support.processes import PATIENCE

WRITERS = 16
CORRECTIONS = 4


def at_once(desks, write):
    """What `write(writer, desk)` gave for each."""
    start = threading.Barrier(len(desks), timeout=PATIENCE)

    def on_the_signal(writer, desk):
        start.wait()
        return write(writer, desk)

    with ThreadPoolExecutor(len(desks)) as pool:
        return list(pool.map(on_the_signal, range(len(desks)), desks))


def rival(writer):
    """No two writers have the same sheet, since saving the one that already counts adds nothing."""
    return Sheet(f"Writer {writer}", writer % 2, writer // 2 % 7, trump=str(writer // 14))


def each_on_their_own_game(desks, night, matches):
    def enter_and_correct(writer, desk):
        sheets = [Sheet.varied(f"Writer {writer}, {base}", writer + base) for base in range(CORRECTIONS)]
        for base, sheet in enumerate(sheets):
            assert ok(desk.save(night, matches[writer], sheet, base=base), 201)["number"] == base + 1
        return matches[writer], sheets

    return dict(at_once(desks, enter_and_correct))


def all_from_one_version(desks, night, match):
    """One is saved, and every other writer is shown that one."""
    answers = at_once(desks, lambda writer, desk: desk.save(night, match, rival(writer)))
    (first,) = [writer for writer, answer in enumerate(answers) if answer.status_code == 201]
    for answer in answers[:first] + answers[first + 1 :]:
        assert failure(answer, 409, "stale")["theirs"]["reason"] == rival(first).label
    return {match: [rival(first)]}


def all_until_saved(desks, night, match):
    """Each starts again from the version that they are told of, so all sixteen are kept in turn."""

    def insist(writer, desk):
        base = 0
        while (answer := desk.save(night, match, rival(writer), base=base)).status_code == 409:
            base = failure(answer, 409, "stale")["latest"]
        assert ok(answer, 201)["number"] == base + 1
        return base, rival(writer)

    return {match: [sheet for _, sheet in sorted(at_once(desks, insist))]}


def all_the_same_sheet(desks, night, match):
    sheet = Sheet("Sent by everyone")
    answers = at_once(desks, lambda writer, desk: desk.save(night, match, sheet))
    assert [ok(answer, 201)["number"] for answer in answers] == [1] * WRITERS
    return {match: [sheet]}


def test_no_update_is_lost_and_one_version_of_each_game_counts(hall):
    night, sites = hall.night(teams=8), [hall.site, hall.another_site()]
    desks = [hall.desk(sites[writer % 2]) for writer in range(WRITERS)]
    raced, fought_over, repeated, *others = night.matches

    histories = each_on_their_own_game(desks, night, others)
    hall.check_holds(night, histories)
    histories |= all_from_one_version(desks, night, raced)
    histories |= all_until_saved(desks, night, fought_over)
    histories |= all_the_same_sheet(desks, night, repeated)

    hall.check_holds(night, histories)
    assert len(histories[fought_over]) == WRITERS
    assert [line for site in sites for line in site.output.splitlines() if " ERROR " in line] == []
