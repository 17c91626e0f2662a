"""Hands for the referee's tests."""

# North holds every four, so with fours trump nothing can stop a bid. It is hand 1 of `club.SEVEN_TWO`.
DEAL = {
    "N": "4-4 6-4 5-4 4-3 4-2 4-1 4-0",
    "E": "6-6 6-5 6-3 6-2 6-1 6-0 0-0",
    "S": "5-5 5-3 5-2 5-1 5-0 1-1 1-0",
    "W": "3-3 3-2 3-1 3-0 2-2 2-1 2-0",
}
# Two tricks, worth 16 and 16.
PLAYS = "4-4 6-6 5-5 3-2 6-4 6-5 5-0 3-3"
MADE = {"shaker": "W", "deal": DEAL, "bids": "30 pass pass pass", "trump": "4", "plays": PLAYS}

# The first player goes out, and the second is left with the 0-0.
DRAW_DEAL = {"1": "6-6 5-5 4-4 3-3 2-2 1-1 1-0", "2": "6-5 5-4 4-3 3-2 2-1 6-1 0-0"}
DRAW_PLAYS = "6-6 6-5 5-5 5-4 4-4 4-3 3-3 3-2 2-2 2-1 1-1 6-1 1-0"


def as_query(hand, **changes):
    """The same hand as the referee's page has it in its address."""
    hand = {**hand, **changes}
    seats = {f"seat{number}": held for number, held in enumerate(hand.pop("deal").values(), 1)}
    return {**seats, **hand}
