"""A template for each kind of import: its usual columns, and a few sample rows that import as they are."""

import csv
from io import StringIO

from league.files.exports.downloads import Spreadsheet
from league.models import Import

_SAMPLES = {
    Import.Kind.ROSTER: """\
name,email,phone,team
Ann Sample,ann@example.com,555-0101,Sample Aces
Bo Example,bo@example.com,,Sample Aces
Cy Specimen,,555-0102,Example Deuces
Di Instance,,,Example Deuces
Ed Placeholder,,,
""",
    Import.Kind.SCORES: """\
event,date,round,team_a,team_b,north,east,south,west,score_a,score_b,ending
Sample team night,2026-01-06,1,Sample Aces,Example Deuces,,,,,7,4,
Sample team night,2026-01-06,1,Specimen Treys,,,,,,,,bye
Sample team night,2026-01-06,2,Specimen Treys,Sample Aces,,,,,5,6,time called
Sample mixer,2026-01-13,1,,,Ann Sample,Cy Specimen,Di Instance,Bo Example,7,2,
""",
    Import.Kind.HANDS: """\
event,date,round,team_a,team_b,hand,shaker,bidder,bid,trump,result,ns,ew
Sample hands night,2026-01-20,1,Sample Aces,Example Deuces,1,W,N,31,fours,made,1,0
,,,,,2,N,E,30,sixes,made,1,1
,,,,,3,E,,pass,,,1,1
,,,,,4,S,S,84,doubles,made,3,1
,,,,,5,W,W,34,fives,set,4,1
,,,,,6,N,N,84,treys,made,6,1
,,,,,7,E,S,32,follow me,made,7,1
""",
}


def sample_table(kind: Import.Kind) -> Spreadsheet:
    reader = csv.DictReader(StringIO(_SAMPLES[kind]))
    rows = [{name: int(text) if text.isdecimal() else text for name, text in row.items()} for row in reader]
    return Spreadsheet(f"{kind} template", reader.fieldnames or (), rows)
