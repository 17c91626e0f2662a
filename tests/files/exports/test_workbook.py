import datetime
from io import BytesIO

import openpyxl
from python_calamine import CalamineWorkbook

from league.files.exports.workbook import workbook_bytes

DAY = datetime.date(2026, 3, 3)
ROWS = [["<b>&\"'", 7, DAY], ["=1+1", -0.667, None], ["_x0041_ Peña 🁣", 0, "7"]]


def test_two_other_readers_find_what_was_written():
    content = workbook_bytes(["name", "n", "day"], ROWS)

    tab = openpyxl.load_workbook(BytesIO(content)).active
    assert [[cell.value.date() if cell.is_date else cell.value for cell in row] for row in tab][1:] == ROWS
    assert (tab["A3"].data_type, tab["A3"].quotePrefix, tab["A2"].quotePrefix) == ("s", True, False)
    assert (tab.freeze_panes, tab["A1"].font.b, tab.column_dimensions["C"].width) == ("A2", True, 13)
    read = CalamineWorkbook.from_filelike(BytesIO(content)).get_sheet_by_index(0).to_python()
    assert read[1:] == [["" if cell is None else cell for cell in row] for row in ROWS]


def test_columns_go_on_past_z_and_a_table_may_have_no_rows():
    headings = [f"column {number}" for number in range(1, 54)]

    tab = openpyxl.load_workbook(BytesIO(workbook_bytes(headings, []))).active

    assert [tab[cell].value for cell in ("Z1", "AA1", "BA1")] == ["column 26", "column 27", "column 53"]
