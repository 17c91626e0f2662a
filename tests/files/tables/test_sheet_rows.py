import pytest

from league.errors import Unreadable
from league.files.tables.reader import read_table
from league.files.tables.sheet_rows import read_sheets, sheet_headings
from scoring import Rules


def sheets(text, rules="straight"):
    return read_sheets(read_table(text.encode(), sheet_headings(Rules.preset(rules))))


def test_rows_that_share_a_label_are_one_sheet_and_a_blank_label_carries_on():
    first, second = sheets("Sheet,Dealer,Bid,Notes\nT1,N,30,x\nT2,E,31,\n,S,32,\n-,-,-,\nT1,E,33,\n")

    assert (first.label, first.lines, second.label, second.lines) == ("T1", (2, 6), "T2", (3, 4))
    assert first.sheet.rows == ({"shaker": "N", "bid": "30"}, {"shaker": "E", "bid": "33"})


@pytest.mark.parametrize("last", [",,1,0", "Final score:,-,1.0,0"])
def test_a_last_row_of_totals_alone_is_the_final_score(last):
    (filed,) = sheets(f"bidder,bid,ns,ew\nN,30,,\n{last}\n")

    assert (filed.label, len(filed.sheet.rows), filed.sheet.final) == ("", 1, (1, 0))


def test_a_file_of_final_scores_alone():
    found = sheets("sheet,N/S,E/W\nA,7,3\nB,seven,3\n")

    assert [(filed.sheet.final, len(filed.sheet.rows)) for filed in found] == [((7, 3), 0), (None, 1)]


@pytest.mark.parametrize(
    ("text", "rules", "words"),
    [
        ("bidder,result\nN,made\n", "straight", "“bid” is missing"),
        ("sheet,out,left1,left2\nA,1,0,4\n", "straight", "choose the draw rules"),
        ("sheet,bidder,bid\nA,N,30\n", "draw", "“left1” and “left2”"),
        ("bidder,bid\n", "straight", "no hands"),
    ],
)
def test_a_table_that_holds_no_sheets_says_why(text, rules, words):
    with pytest.raises(Unreadable, match=f".*{words}"):
        sheets(text, rules)


@pytest.mark.parametrize("line", ["---,---,---", ",-----,———", "====,===,- - -", "___,___,___"])
def test_a_line_ruled_across_the_table_is_neither_a_sheet_nor_a_hand(line):
    found = sheets(f"sheet,bidder,bid\n{line}\nA,N,30\n{line}\n,E,31\n{line}\n")

    assert [(filed.label, filed.lines) for filed in found] == [("A", (3, 5))]


def test_a_dash_for_a_label_carries_on_the_one_above():
    (filed,) = sheets("sheet,bidder,bid\nA,N,30\n-,E,31\n")

    assert (filed.label, len(filed.sheet.rows)) == ("A", 2)
