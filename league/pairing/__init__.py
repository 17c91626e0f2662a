"""Who plays whom, and where. Plain Python: the same seed always gives the same draw."""

from league.pairing.all_play_all import round_robin
from league.pairing.limits import MOST_ENTRANTS, MOST_PLAYERS, MOST_ROUNDS, Impossible
from league.pairing.quality import describe
from league.pairing.room import Placed, place_tables
from league.pairing.seating import Seating

__all__ = [
    "MOST_ENTRANTS",
    "MOST_PLAYERS",
    "MOST_ROUNDS",
    "Impossible",
    "Placed",
    "Seating",
    "describe",
    "place_tables",
    "round_robin",
]
