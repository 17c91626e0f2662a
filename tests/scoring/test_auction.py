from dataclasses import replace

import pytest

from scoring import Auction, Bid, IllegalError, Rules
from scoring.auction import earliest_turns
from tests.scoring.playing import BASIC, OPEN, STRAIGHT


def every_auction(auction):
    if auction.is_complete:
        return [auction]
    return [found for bid in auction.legal_bids() for found in every_auction(auction.after(bid))]


def auction_of(text, rules=OPEN):
    return Auction.of([Bid.parse(word, rules) for word in text.split()], rules)


@pytest.mark.parametrize(
    ("rules", "count"), [(STRAIGHT, 3214), (BASIC, 2380), (Rules(forced_bid=True), 3213)]
)
def test_the_number_of_legal_auctions(rules, count):
    assert len(every_auction(Auction(rules))) == count


@pytest.mark.parametrize("rules", [STRAIGHT, OPEN, replace(OPEN, plunge=False, splash_marks=3)])
def test_a_bid_is_in_reach_exactly_when_some_auction_is_won_with_it(rules):
    won = {(a.high_bid, a.winner) for a in every_auction(Auction(rules)) if a.winner is not None}

    assert won == {(bid, turn) for bid, first in earliest_turns(rules).items() for turn in range(first, 4)}


@pytest.mark.parametrize(
    ("bids", "high", "winner"),
    [
        ("pass pass pass pass", "pass", None),
        ("30 plunge 210 pass", "210", 2),
        ("splash 126 pass pass", "126", 1),
        ("84 126 168 210", "210", 3),
    ],
)
def test_who_wins_the_bid(bids, high, winner):
    auction = auction_of(bids)

    assert (str(auction.high_bid), auction.winner) == (high, winner)


@pytest.mark.parametrize(
    ("bids", "rules", "words"),
    [
        ("31 31 pass pass", OPEN, "second to speak bid 31, which is no higher than 31"),
        ("42 126 pass pass", OPEN, "no higher than 84"),
        ("84 168 pass pass", OPEN, "no higher than 126"),
        ("84 splash pass pass", OPEN, "no higher than 84"),
        ("plunge pass pass pass", STRAIGHT, "do not allow a plunge"),
        ("84 pass pass pass", BASIC, "stop at 42"),
        ("pass pass pass pass", Rules(forced_bid=True), "shaker must bid"),
        ("30 31", OPEN, "four bids or passes, not 2"),
    ],
)
def test_an_illegal_auction_says_why(bids, rules, words):
    with pytest.raises(IllegalError, match=words):
        auction_of(bids, rules)
