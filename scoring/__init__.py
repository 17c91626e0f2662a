"""The rules of Texas 42 and of draw dominoes to 42: check a score sheet, find its slip, referee a hand.

The names exported here are the public API; the modules behind them may be rearranged.
"""

from scoring.auction import Auction
from scoring.bids import PASS, Bid
from scoring.checking import check_sheet
from scoring.dominoes import DOMINOES, Domino
from scoring.errors import IllegalError, NotationError, RulesError, ScoringError
from scoring.rules import PRESETS, BothReach, DoublesRule, PlungeLeader, Rules, Scoring
from scoring.seats import Seat
from scoring.sheets import (
    DRAW_COLUMNS,
    MAX_HANDS,
    TEXAS_COLUMNS,
    Ending,
    Finding,
    Line,
    Report,
    Severity,
    Sheet,
    Suspect,
)
from scoring.slips import mend
from scoring.trumps import Doubles, Trump

__all__ = [
    "DOMINOES",
    "DRAW_COLUMNS",
    "MAX_HANDS",
    "PASS",
    "PRESETS",
    "TEXAS_COLUMNS",
    "Auction",
    "Bid",
    "BothReach",
    "Domino",
    "Doubles",
    "DoublesRule",
    "Ending",
    "Finding",
    "IllegalError",
    "Line",
    "NotationError",
    "PlungeLeader",
    "Report",
    "Rules",
    "RulesError",
    "Scoring",
    "ScoringError",
    "Seat",
    "Severity",
    "Sheet",
    "Suspect",
    "Trump",
    "check_sheet",
    "mend",
]
