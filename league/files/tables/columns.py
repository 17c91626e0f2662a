"""The columns that say which game a row belongs to, and how it ended. Imports and exports share them."""

from league.files.tables import game_rows
from league.files.tables.reader import Column
from league.files.tables.sheet_rows import SHEET, hand_columns
from league.models import Outcome
from scoring import PRESETS

TEAMS = ("team_a", "team_b")
SEATS = ("north", "east", "south", "west")
SCORES = ("score_a", "score_b", "score_c", "score_d")
SEEDS = ("seed_a", "seed_b")
# The ending of a bracket's match that has no teams yet.
WAITING = "waiting"

_MORE_NAMES = {
    "team_a": ("team", "ns team", "side a", "side 1", "team a name"),
    "team_b": ("opponent", "opponents", "ew team", "side b", "side 2", "team b name", "visitor", "visitors"),
    "score_a": ("ns score", "team a score", "team 1 score", "a score", "points a", "points 1"),
    "score_b": ("ew score", "team b score", "team 2 score", "b score", "points b", "points 2"),
}
# Rows with the same cells in these are one sheet.
WHICH_GAME = (
    Column("event", ("event name", "night", "tournament")),
    Column("date", ("event date", "game date", "date played", "day")),
    Column("stage", ("phase",)),
    Column("round", ("rd", "rnd", "round no", "round number", "week")),
    Column("table", ("tbl", "table no", "table number")),
    Column("turn"),
    Column("game", ("game no", "game number")),
    SHEET,
    *(
        Column(column.name, (*column.aliases, *_MORE_NAMES[column.name]))
        for column in game_rows.COLUMNS
        if column.name in TEAMS
    ),
    Column("north", ("n", "seat 1", "north player", "player a1", "team a player 1", "team 1 player 1")),
    Column("east", ("e", "seat 2", "east player", "player b1", "team b player 1", "team 2 player 1")),
    Column("south", ("s", "seat 3", "south player", "player a2", "team a player 2", "team 1 player 2")),
    Column("west", ("w", "seat 4", "west player", "player b2", "team b player 2", "team 2 player 2")),
)
SETTINGS = ("rules", "order", "cap", "season", "hand_limit", "bracket", "from_stage", "from_place")
_ABOUT_GAME = (
    *(
        Column(column.name, (*column.aliases, *_MORE_NAMES[column.name]))
        for column in game_rows.COLUMNS
        if column.name in SCORES
    ),
    Column("score_c", ("score 3",)),
    Column("score_d", ("score 4",)),
    Column("winner", ("won by",)),
    *map(Column, ("pool", "played_on", "best_of", *SEEDS, "overruled", "withdrawn", "voided", *SETTINGS)),
)
SCORE_COLUMNS = (
    *WHICH_GAME,
    *_ABOUT_GAME,
    Column("ending", ("outcome", "how it ended")),
    Column("score", ("final", "final score", "result")),
    Column("ns"),
    Column("ew"),
)
HAND_COLUMNS = (
    *WHICH_GAME,
    *_ABOUT_GAME,
    Column("ending", ("how it ended",)),
    Column("hand", ("hand no", "hand number")),
    *hand_columns(PRESETS["straight"]),
    *hand_columns(PRESETS["draw"]),
)

ENDINGS = {outcome.label.lower(): outcome for outcome in Outcome} | {
    "time": Outcome.TIME_CALLED,
    "timed out": Outcome.TIME_CALLED,
    "forfeited": Outcome.FORFEIT,
    "walkover": Outcome.FORFEIT,
    "no show": Outcome.FORFEIT,
    "sat out": Outcome.BYE,
    "sits out": Outcome.BYE,
    "sitting out": Outcome.BYE,
    "cancelled": Outcome.VOID,
    "canceled": Outcome.VOID,
}
