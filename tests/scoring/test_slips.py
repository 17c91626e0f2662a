from random import Random

import pytest

from scoring import IllegalError, Seat, Sheet, Suspect, check_sheet, mend
from tests.scoring.playing import OPEN, POINTS, STRAIGHT, check, only, played_game, rows

HAND = "bidder bid result"
GAME = ["N 84 made", "E 30 made", "W 31 set", "S 84 made", "E 84 set"]


def cell_slips(row):
    yield "shaker", str(Seat[row["shaker"]].partner)
    yield "ns", str(int(row["ns"]) + 1)
    yield "ew", str(int(row["ew"]) + 10)
    if row["bid"] != "pass":
        yield "bidder", str(Seat[row["bidder"]].left())
        yield "result", "set" if row["result"] == "made" else "made"
        if "took" in row:
            yield "took", str(abs(int(row["took"]) - 5))
        elif row["bid"] in ("42", "84"):
            yield "bid", str(126 - int(row["bid"]))


def slips(game):
    for index, row in enumerate(game):
        above, below = game[:index], game[index + 1 :]
        for field, text in cell_slips(row):
            yield [*above, {**row, field: text}, *below], {(index + 1, field)}
        yield [*above, row, row, *below], {(index + 1, "extra"), (index + 2, "extra")}
        if above and below:
            yield [*above, *below], {(index + 1, "missing")}


@pytest.mark.parametrize(("rules", "taken"), [(STRAIGHT, ""), (OPEN, ""), (POINTS, "took")])
@pytest.mark.parametrize("seed", range(4))
def test_one_slip_is_one_finding_and_is_among_the_first_three_suspects(rules, taken, seed):
    game, _ = played_game(Random(seed), rules)
    for slipped, truth in slips(only(game, f"shaker bidder bid trump result ns ew {taken}")):
        sheet = Sheet(slipped)
        report = check_sheet(sheet, rules)

        assert len(report.findings) == 1, truth
        assert truth & {(suspect.hand, suspect.field) for suspect in report.suspects[:3]}
        assert not report.ambiguous
        for suspect in report.suspects:
            if suspect.value or suspect.field == "extra":
                assert check_sheet(mend(sheet, suspect), rules).ok


def suspects(report):
    return [(suspect.hand, suspect.field, suspect.value) for suspect in report.suspects]


def test_a_flipped_result_or_the_wrong_side():
    report = check(
        f"{HAND} ns ew", "N 30 made 1 0", "E 30 made 2 0", "E 30 made 2 1", names=["Al", "Bo", "Cy", "Di"]
    )

    assert [found.message for found in report.findings] == [
        "Hand 2: Bo bid 30 and made it, so the score is 1-1, but the sheet says 2-0."
    ]
    assert suspects(report) == [(2, "result", "set"), (2, "bidder", "NS")]
    assert report.suspects[1].message == "Hand 2: the sheet adds up with Al or Cy as the bidder."


def test_with_only_a_final_score_the_candidates_cannot_be_told_apart():
    report = check(HAND, "N 84 made", "E 30 made", "W 31 made", "S 84 made", "E 84 set", final=(7, 1))

    (finding,) = report.findings
    assert report.ambiguous
    assert "hand 2 or 3" in finding.message
    assert "cannot be told apart" in finding.message
    assert suspects(report)[:2] == [(2, "result", "set"), (3, "result", "set")]
    assert suspects(report)[-1] == (None, "final", "6-2")


def test_a_slip_that_ends_the_game_early_is_still_one_finding():
    report = check(HAND, "N 84 made", "E 30 set", "W 84 set", "S 84 made", "N 30 made", final=(7, 1))

    assert len(report.findings) == 1
    assert suspects(report)[0] == (2, "result", "made")


def test_a_final_the_wrong_way_round():
    sheet = Sheet(rows(HAND, *GAME), final=(1, 7))
    suspect = check_sheet(sheet).suspects[0]

    assert "wrong way round" in suspect.message
    assert mend(sheet, suspect).final == (7, 1)


def test_a_skipped_pass_is_found_by_the_shakers():
    sheet = Sheet(rows(f"{HAND} shaker", *map(" ".join, zip(GAME, "NEWNE", strict=True))))
    (suspect,) = check_sheet(sheet).suspects

    assert (suspect.hand, suspect.field, suspect.value) == (3, "missing", "pass")
    assert check_sheet(mend(sheet, suspect)).findings == ()


def test_a_real_shake_out_of_turn_does_not_hide_the_slip():
    report = check(f"{HAND} shaker ns", "N 30 made N 1", "N 31 made N 2", "N 32 made E 4", "N 33 made S 4")

    assert [found.code for found in report.findings if found.code != "stops_short"] == ["shaker", "total"]
    assert suspects(report) == [(3, "ns", "3")]


def test_the_totals_say_what_an_unreadable_cell_was():
    assert suspects(check(f"{HAND} ns ew", "N 30 sat 0 1")) == [(1, "result", "set")]


def test_a_hand_after_the_end_may_be_dropped():
    assert suspects(check(HAND, *GAME, "W 35 made", final=(7, 1)))[0] == (6, "extra", None)


def test_a_suspect_from_another_sheet_is_refused():
    with pytest.raises(IllegalError, match="no hand 9"):
        mend(Sheet(rows(HAND, *GAME)), Suspect(9, "result", "set", ""))


def test_a_sheet_with_every_running_total_is_not_asked_for_them():
    report = check(f"{HAND} ns ew", "N 30 made 1 0", "N 30 made 2 0", "N 30 made 2 0", "E 30 made 2 1")

    assert "hand 2 or 3; from the sheet alone these cannot" in report.findings[0].message
