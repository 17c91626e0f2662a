"""Have LibreOffice save the sample workbooks in this folder again. The tests need only what it saved.

python tests/files/tables/saved/make.py
"""

import datetime
import shutil
import subprocess
import tempfile
from pathlib import Path

import openpyxl

HERE = Path(__file__).parent
TABS = {
    "June": [
        ["Sample league"],
        ["Date", "Home", "Marks", "Away", "Marks"],
        [datetime.date(2025, 6, 3), "Sample Owls", 7, "Peña’s Sample Larks", "=1+1"],
        [None, "Sample Wrens", 4, "Sample Jays", 7],
    ],
    "July": [
        [datetime.date(2025, 7, 1), "Sample Owls", 7, "Sample Jays", 6],
        [datetime.date(2025, 7, 1), "Sample Wrens", "=1/0", "Peña’s Sample Larks", "=NA()"],
    ],
    "Notes": [["Bring the sample dominoes"]],
    "Old": [
        ["Date", "Home", "Away", "Score"],
        [datetime.date(2024, 6, 4), "Sample Owls", "Sample Jays", "7-0"],
    ],
    "Members": [["Name", "Phone"], ["José Sample", 5125550111], ["Example, Bea", "555-0112"]],
}


def main():
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in TABS.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book["June"].merge_cells("A3:A4")
    book["Old"].sheet_state = "hidden"
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "league.xlsx")
        book.save(source)
        office = [shutil.which("soffice"), f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"]
        for suffix in ("xlsx", "xls", "ods"):
            subprocess.run(
                [*office, "--headless", "--convert-to", suffix, "--outdir", HERE, source], check=True
            )


if __name__ == "__main__":
    main()
