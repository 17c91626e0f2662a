"""One row of a Texas 42 sheet: is it possible, and what does it score?"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scoring.auction import ORDINALS, Auction, bid_objection, earliest_turns, trump_objection
from scoring.bids import MARK, Bid, split_bids
from scoring.errors import IllegalError, NotationError
from scoring.rows import Cells, PartScore, ReadRow
from scoring.rules import Rules
from scoring.scores import Score, hand_score, penalty_score
from scoring.seats import SEATS, SIDES, Names, Seat, side_named
from scoring.settings import Scoring
from scoring.sheets import Row
from scoring.trumps import Trump
from scoring.words import clause, counted, quoted, read_number, squeezed

NO_SCORE = (0, 0)
_RESULTS = {"made": "made", "make": "made", "m": "made", "set": "set", "s": "set"}
_PENALTY = re.compile(r"(?:penalty|renege|pen|p)(?:against|on|by)?(.+)")
_OFFENDERS = {f"penalty {name}": side for side, name in enumerate(SIDES)}
# The most count that a number of tricks can hold: four dominoes to a trick, or three in nello.
_MAX_COUNT = {0: 0, 1: 30}
_MAX_NELLO_COUNT = {0: 0, 1: 25}


class Bidder(NamedTuple):
    side: int
    seat: Seat | None = None

    @classmethod
    def parse(cls, text: str) -> "Bidder":
        side = side_named(text)
        if side is not None:
            return cls(side)
        try:
            seat = Seat.parse(text)
        except NotationError:
            raise NotationError(f"{quoted(text)} is not a bidder. Use N, E, S, W, NS or EW.") from None
        return cls(seat.side, seat)

    def __str__(self) -> str:
        return SIDES[self.side] if self.seat is None else str(self.seat)

    @property
    def seats(self) -> Sequence[Seat]:
        return SEATS[self.side :: 2] if self.seat is None else (self.seat,)


def parse_result(text: str) -> str:
    word = squeezed(text)
    if word in _RESULTS:
        return _RESULTS[word]
    if (penalty := _PENALTY.fullmatch(word)) and (side := side_named(penalty[1])) is not None:
        return f"penalty {SIDES[side]}"
    raise NotationError(f"{quoted(text)} is not a result. Use made, set, penalty NS or penalty EW.")


def points_for(tricks: int, *, nello: bool) -> range:
    """The points that so many tricks can hold."""
    most = (_MAX_NELLO_COUNT if nello else _MAX_COUNT).get(tricks, 35)
    least = 0 if nello else 35 - _MAX_COUNT.get(7 - tricks, 35)
    return range(tricks + least, tricks + most + 1, 5)


def _parse_took(text: str) -> int:
    took = read_number(text)
    if not 0 <= took <= MARK:
        raise IllegalError(f"A side takes 0 to 42 points in a hand, not {took}.")
    return took


def _parse_tricks(text: str) -> int:
    tricks = read_number(text)
    if not 0 <= tricks <= 7:
        raise IllegalError(f"A side takes 0 to 7 tricks in a hand, not {tricks}.")
    return tricks


class TexasReader:
    sides = 2

    def __init__(self, rules: Rules, names: Names) -> None:
        self.rules = rules
        self.names = names
        self.earliest_turns = earliest_turns(rules)

    def side_name(self, side: int) -> str:
        return self.names.side(side)

    def read(self, row: Row) -> ReadRow:
        return _Hand(self, row).judged()

    def parse_bid(self, text: str) -> Bid:
        return Bid.parse(text, self.rules)

    def parse_bids(self, text: str) -> list[Bid]:
        return [self.parse_bid(word) for word in split_bids(text)]

    def misreadings(self, row: ReadRow, wanted: PartScore) -> Iterator[tuple[str, Sequence[str]]]:
        yield "result", ("made", "set")
        by_side = row.cells.get("bidder") in SIDES
        yield "bidder", SIDES if by_side else "NESW"
        if row.faults:
            yield "bid", (*self.rules.bid_words(), "pass")
            yield "took", [str(took) for took in range(MARK + 1)]
            yield "tricks", "01234567"
            yield "trump", self.rules.trump_words()
            yield "shaker", "NESW"
            yield "bids", ("",)
        elif row.bid and row.bidding_side is not None and any(side is not None for side in wanted):
            yield "bid", self.rules.bid_words()
            if self.rules.scoring is Scoring.POINTS:
                bidders, defenders = wanted[row.bidding_side], wanted[1 - row.bidding_side]
                tooks = {bidders}
                if defenders is not None:
                    tooks |= {MARK - defenders, row.bid.value + MARK - defenders}
                yield "took", sorted(str(took) for took in tooks if took is not None)


class _Hand:
    """The cells of one row while they are being checked against each other."""

    def __init__(self, reader: TexasReader, row: Row) -> None:
        self.reader = reader
        self.rules = reader.rules
        self.cells = cells = Cells(row)
        self.shaker = cells.read("shaker", Seat.parse)
        self.bids = cells.read("bids", reader.parse_bids, lambda bids: " ".join(map(str, bids)))
        self.bidder = cells.read("bidder", Bidder.parse)
        self.bid = cells.read("bid", reader.parse_bid)
        self.trump = cells.read("trump", Trump.parse)
        self.result = cells.read("result", parse_result)
        self.took = cells.read("took", _parse_took)
        self.tricks = cells.read("tricks", _parse_tricks)
        self.totals = (cells.read("ns", read_number), cells.read("ew", read_number))
        self.auction: Auction | None = None
        self.made: bool | None = None
        self.story = ""

    @property
    def who(self) -> str:
        if self.bidder is None:
            return "the bidders"
        names = self.reader.names
        return names.side(self.bidder.side) if self.bidder.seat is None else names.seat(self.bidder.seat)

    def judged(self) -> ReadRow:
        scored = self._score() if self.cells.texts else None
        bidder = None if self.bid and self.bid.is_pass else self.bidder
        return ReadRow(
            cells=self.cells.texts,
            scored=scored or NO_SCORE,
            faults=self.cells.faults,
            totals=self.totals,
            story=self.story,
            shaker=self.shaker,
            bidder=bidder.seat if bidder else None,
            bidding_side=bidder.side if bidder else None,
            bid=self.bid,
            made=self.made,
        )

    def _score(self) -> Score | None:
        if self.bids is not None:
            self._check_auction(self.bids)
        bid = self.bid
        if bid is None:
            if "bids" not in self.cells.texts:
                self.cells.need("bid", "the bid is missing. Write pass if nobody bid.")
            return None
        if bid.is_pass:
            self._check_passed_out()
            return None
        self._check_contract(bid)
        if self.bidder is None:
            self.cells.need("bidder", "the bidder is missing.")
            return None
        return self._score_play(bid, self.bidder.side)

    def _check_auction(self, bids: Sequence[Bid]) -> None:
        try:
            self.auction = auction = Auction.of(bids, self.rules)
        except IllegalError as error:
            self.cells.fault("auction", "bids", clause(error))
            return
        if "bid" not in self.cells.texts:
            self.bid = auction.high_bid
        elif self.bid and self.bid != auction.high_bid:
            text = f"the four bids come to {auction.high_bid}, but the sheet says {self.bid}."
            self.cells.fault("auction", "bid", text)
        if auction.winner is None:
            return
        if self.shaker is None:
            # The bidder's turn to speak shows who shook, so a wrong bidder shows as a shake out of turn.
            if self.bidder and self.bidder.seat is not None:
                self.shaker = self.bidder.seat.left(-1 - auction.winner)
            return
        seat = self.shaker.left(auction.winner + 1)
        if self.bidder and seat not in self.bidder.seats:
            name = self.reader.names.seat(seat)
            self.cells.fault("auction", "bidder", f"{name} bid highest, but the sheet says {self.who}.")
        else:
            self.bidder = Bidder(seat.side, seat)

    def _check_passed_out(self) -> None:
        self.story = "all four passed"
        played = {
            "a result": self.result,
            "a bidder": self.bidder,
            "a trump": self.trump,
            "points taken": self.took,
            "tricks taken": self.tricks,
        }
        if self.rules.forced_bid:
            self.cells.fault(
                "forced_bid", "bid", "all four passed, but under forced bid the shaker must bid."
            )
        elif extra := next((name for name, value in played.items() if value), None):
            self.cells.fault("passed_out", "bid", f"all four passed, but the sheet also gives {extra}.")

    def _check_contract(self, bid: Bid) -> None:
        last_turn = 3
        if self.shaker is not None and self.bidder:
            last_turn = max((seat - self.shaker - 1) % 4 for seat in self.bidder.seats)
        if objection := bid_objection(bid, self.rules):
            self.cells.fault("bid", "bid", clause(objection))
        elif last_turn < self.reader.earliest_turns[bid] and not self.auction:
            text = f"{self.who} could not have bid {bid}: the bidding cannot get that high"
            self.cells.fault("bid_out_of_reach", "bid", f"{text} by the {ORDINALS[last_turn]} to speak.")
        forced = self.auction.was_forced if self.auction else last_turn == 3
        if self.trump and (objection := trump_objection(self.trump, bid, self.rules, forced=forced)):
            self.cells.fault("trump", "trump", clause(objection))

    def _score_play(self, bid: Bid, side: int) -> Score | None:
        nello = self.trump is not None and self.trump.is_nello
        possible = self._possible_points(nello)
        if self.result in _OFFENDERS:
            offenders = _OFFENDERS[self.result]
            self.story = f"{self.reader.side_name(offenders)} broke a rule"
            return penalty_score(bid, offenders, self.rules)
        self.made = made = self._made(bid, possible, nello)
        if made is None:
            self._ask_for_result()
            return None
        self.story = f"{self.who} bid {bid} and {'made it' if made else 'went set'}"
        took = possible[0] if len(possible) == 1 else None
        scored = hand_score(bid, side, made, took, self.rules, nello=nello)
        if scored is None:
            self.cells.need("took", "a game for points needs the points that the bidders took.")
        return scored

    def _ask_for_result(self) -> None:
        if any(fault.field in ("took", "result") for fault in self.cells.faults):
            return
        if self.rules.scoring is Scoring.POINTS:
            self.cells.need("took", "a game for points needs the points that the bidders took.")
        else:
            self.cells.need("result", f"the sheet does not say whether {self.who} made the bid.")

    def _possible_points(self, nello: bool) -> Sequence[int]:
        fitting = range(MARK + 1) if self.tricks is None else points_for(self.tricks, nello=nello)
        if self.took is None:
            return fitting
        if self.tricks is not None and self.took not in fitting:
            held = f"{fitting[0]} to {fitting[-1]}, in steps of 5" if len(fitting) > 1 else fitting[0]
            text = f"{self.who} cannot have taken {self.took} in {counted(self.tricks, 'trick')}"
            self.cells.fault("points_and_tricks", "took", f"{text}: that would be {held}.")
        return (self.took,)

    def _made(self, bid: Bid, possible: Sequence[int], nello: bool) -> bool | None:
        """Whether the bid was made: by the points or tricks where they settle it, else by the result."""
        written = None if self.result is None else self.result == "made"
        least, most = (
            (took == 0 if nello else took >= bid.points_needed) for took in (possible[0], possible[-1])
        )
        if least != most:
            return written
        if written is not None and written != least:
            took = self.took if self.took is not None else counted(self.tricks or 0, "trick")
            contract = f"{bid} on nello" if nello else bid
            outcome = "the bid was made" if least else "this is a set"
            text = (
                f"{self.who} bid {contract} and took {took}, so {outcome}, but the sheet says {self.result}."
            )
            self.cells.fault("result", "result", text)
        return least
