"""What a column can be taken for in each kind of import, in the words of the preview's menus."""

from league.files.tables.columns import HAND_HEADINGS, SCORE_HEADINGS
from league.files.tables.cross_tables import AGAINST
from league.files.tables.headers import Headings
from league.imports.reading.roster import ROSTER_HEADINGS
from league.models import Import

HEADINGS: dict[str, Headings] = {
    Import.Kind.ROSTER: ROSTER_HEADINGS,
    Import.Kind.SCORES: SCORE_HEADINGS,
    Import.Kind.HANDS: HAND_HEADINGS,
}
# The columns that most files have, which come first.
_USUAL = {
    "name": "Name",
    "first_name": "First name",
    "last_name": "Last name",
    "email": "Email",
    "phone": "Phone",
    "other_phone": "Spare phone",
    "team": "Team",
    "player_1": "First player",
    "player_2": "Second player",
    "date": "Date",
    "team_a": "Team A",
    "team_b": "Team B",
    "score": "Both scores (7-3)",
    "score_a": "Score of A",
    "score_b": "Score of B",
    "north": "Player of A (North)",
    "south": "Partner of A (South)",
    "east": "Player of B (East)",
    "west": "Partner of B (West)",
    "winners": "Winning team (A)",
    "losers": "Losing team (B)",
    "round": "Round or week",
    "table": "Table",
    "event": "Event’s name",
    "pool": "Pool or division",
    "winner": "Who won",
    "ending": "How it ended",
    "hand": "Hand number",
    "shaker": "Shaker",
    "bidder": "Bidder",
    "bid": "Bid",
    "trump": "Trump",
    "result": "Made or set",
}
_OTHERS = {
    "tag": "Told apart by",
    "active": "Still plays",
    "ns": "North-South total",
    "ew": "East-West total",
    AGAINST: "Against this team",
}


def column_menu(kind: str) -> dict[str, dict[str, str]]:
    """Each column's label by its name, in two groups."""
    names = [column.name for column in HEADINGS[kind].columns]
    names += [AGAINST] if kind == Import.Kind.SCORES else []
    return {
        "Usual": {name: label for name, label in _USUAL.items() if name in names},
        "Less usual": {name: column_label(name) for name in sorted(names) if name not in _USUAL},
    }


def column_label(name: str) -> str:
    return _USUAL.get(name) or _OTHERS.get(name) or name.replace("_", " ").capitalize()
