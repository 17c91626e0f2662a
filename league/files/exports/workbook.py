"""A table as an xlsx workbook of one tab.

The XML is written here because spreadsheet libraries work cell by cell, and take many times as long.
"""

import datetime
import re
import zipfile
from collections.abc import Mapping, Sequence
from html import escape
from io import BytesIO, TextIOWrapper
from typing import Any

from league.hosting.serving.priority import give_way

Cell = str | int | float | datetime.date | None

MAX_COLUMN_WIDTH = 40
_DAY_ZERO = datetime.date(1899, 12, 30).toordinal()
_HEADING, _QUOTED, _DATE = 1, 2, 3  # Their places in cellXfs below.
_LIKE_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel would read _x0041_ as "A".

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/>
<Override PartName="/xl/sharedStrings.xml" ContentType="{_TYPE}.sharedStrings+xml"/>
</Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_RELATION}/officeDocument" Target="xl/workbook.xml"/>
</Relationships>""",
    "xl/workbook.xml": f"""<workbook {_MAIN} xmlns:r="{_RELATION}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="Seven Marks" sheetId="1" r:id="rId1"/></sheets>
</workbook>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_RELATION}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="{_RELATION}/styles" Target="styles.xml"/>
<Relationship Id="rId3" Type="{_RELATION}/sharedStrings" Target="sharedStrings.xml"/>
</Relationships>""",
    "xl/styles.xml": f"""<styleSheet {_MAIN}>
<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/></numFmts>
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/>
<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>""",
}
_FROZEN_HEADING = """<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>"""


def workbook_bytes(headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bytes:
    """A workbook with a bold, frozen heading. Its text must have no control characters."""
    values: list[set[Cell]] = [set(column) for column in zip(headings, *rows, strict=True)]
    widths = [min(max(len(str(cell or "")) for cell in seen), MAX_COLUMN_WIDTH) + 3 for seen in values]
    columns = "".join(
        f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
        for number, width in enumerate(widths, 1)
    )
    distinct = set().union(*values)
    texts = sorted(cell for cell in distinct if isinstance(cell, str))
    places = {text: place for place, text in enumerate(texts)}
    endings = {cell: _cell_ending(cell, places) for cell in distinct if cell is not None}
    letters = [_letters(column) for column in range(len(headings))]
    heading_endings = {name: f's="{_HEADING}" t="s"><v>{places[name]}</v></c>' for name in headings}

    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in _FIXED_PARTS.items():
            archive.writestr(name, _DECLARATION + part)
        strings = "".join(f"<si><t>{escape(_LIKE_ESCAPE.sub('_x005F_', text))}</t></si>" for text in texts)
        archive.writestr("xl/sharedStrings.xml", f"{_DECLARATION}<sst {_MAIN}>{strings}</sst>")
        with TextIOWrapper(archive.open("xl/worksheets/sheet1.xml", "w"), "utf-8", newline="") as tab:
            tab.write(f"{_DECLARATION}<worksheet {_MAIN}>{_FROZEN_HEADING}<cols>{columns}</cols><sheetData>")
            tab.write(_row(1, letters, headings, heading_endings))
            for number, row in enumerate(rows, 2):
                give_way()
                tab.write(_row(number, letters, row, endings))
            tab.write("</sheetData></worksheet>")
    return file.getvalue()


def _row(number: int, letters: Sequence[str], row: Sequence[Cell], endings: Mapping[Any, str]) -> str:
    cells = [
        f'<c r="{letter}{number}" {endings[cell]}'
        for letter, cell in zip(letters, row, strict=True)
        if cell is not None
    ]
    return f'<row r="{number}">{"".join(cells)}</row>'


def _cell_ending(cell: Cell, places: Mapping[str, int]) -> str:
    """A cell's XML after its address. Text that is like a formula is marked to stay text when edited."""
    if isinstance(cell, str):
        style = f's="{_QUOTED}" ' if cell.startswith(("=", "+", "-", "@", "#")) else ""
        return f'{style}t="s"><v>{places[cell]}</v></c>'
    if isinstance(cell, datetime.date):
        return f's="{_DATE}"><v>{cell.toordinal() - _DAY_ZERO}</v></c>'
    return f"><v>{cell:.15g}</v></c>"


def _letters(column: int) -> str:
    """A for the first column, and AA after Z."""
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
