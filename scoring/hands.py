"""The record of one hand of Texas 42, and where its play stands."""

from __future__ import annotations

from dataclasses import dataclass, replace

from scoring.bids import MARK, Bid, split_bids
from scoring.dominoes import Domino
from scoring.errors import IllegalError, NotationError
from scoring.records import Deal, read_deal, read_plays, record_of, required, text_of, texts_of
from scoring.rules import STRAIGHT, Rules
from scoring.seats import SEATS, Seat
from scoring.tricks import Play, Trick, order_of_play, take_trick
from scoring.trumps import DOUBLES_SUIT, Doubles, Trump
from scoring.words import quoted


@dataclass(frozen=True, slots=True)
class Hand:
    """A hand as it was dealt, bid and played. Nothing here has been checked against the rules."""

    shaker: Seat
    deal: Deal
    bids: tuple[Bid, ...]
    trump: Trump | None = None
    plays: tuple[Domino, ...] = ()
    claim: bool = False

    @classmethod
    def from_json(cls, data: object, rules: Rules = STRAIGHT) -> Hand:
        record = record_of(data)
        claim = record.get("claim", False)
        if not isinstance(claim, bool):
            raise NotationError(f'"claim" must be true or false, not {quoted(claim)}.')
        return cls(
            shaker=Seat.parse(text_of(required(record, "shaker"), "the shaker's seat")),
            deal=read_deal(required(record, "deal")),
            bids=tuple(
                Bid.parse(bid, rules) for bid in texts_of(required(record, "bids"), "bids", split_bids)
            ),
            trump=_read_trump(record["trump"], record.get("doubles")) if "trump" in record else None,
            plays=read_plays(record.get("plays", ()), Domino.parse),
            claim=claim,
        )

    def as_json(self) -> dict[str, object]:
        record: dict[str, object] = {
            "shaker": str(self.shaker),
            "deal": {str(seat): list(map(str, held)) for seat, held in zip(SEATS, self.deal, strict=False)},
            "bids": list(map(str, self.bids)),
            "trump": self.trump.name if self.trump else None,
            "plays": list(map(str, self.plays)),
            "claim": self.claim,
        }
        if self.trump and self.trump.doubles:
            record["doubles"] = str(self.trump.doubles)
        return record


def _read_trump(named: object, called: object) -> Trump:
    trump = Trump.parse(text_of(named, "a trump"))
    if called is None:
        return trump
    doubles = Doubles.parse(text_of(called, "a way to play doubles"))
    if trump.doubles not in (None, doubles):
        raise IllegalError(f"The trump is {trump.spoken}, so doubles cannot also be {doubles.spoken}.")
    as_ever = doubles is Doubles.HIGH or (doubles is Doubles.SUIT and trump.suit == DOUBLES_SUIT)
    return trump if as_ever and not trump.has_doubles_option else Trump(trump.name, doubles)


@dataclass(frozen=True, slots=True)
class Contract:
    """The winning bid. `trump` has its doubles settled."""

    bidder: Seat
    bid: Bid
    trump: Trump

    @property
    def sitting_out(self) -> Seat | None:
        return self.bidder.partner if self.trump.is_nello else None

    @property
    def can_spare(self) -> int:
        """The most points that the bidders can let go."""
        return MARK - self.bid.points_needed


@dataclass(frozen=True, slots=True)
class Position:
    """The table between two plays."""

    contract: Contract
    held: Deal
    leader: Seat
    on_table: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()

    @property
    def order(self) -> tuple[Seat, ...]:
        return order_of_play(self.leader, self.contract.sitting_out)

    @property
    def turn(self) -> Seat | None:
        return None if len(self.tricks) == 7 else self.order[len(self.on_table)]

    @property
    def legal_plays(self) -> tuple[Domino, ...]:
        if self.turn is None:
            return ()
        return self.contract.trump.legal_plays(self.held[self.turn], [play.domino for play in self.on_table])

    @property
    def points(self) -> tuple[int, int]:
        ns, ew = (sum(trick.points for trick in self.tricks if trick.winner.side == side) for side in (0, 1))
        return ns, ew

    @property
    def made(self) -> bool | None:
        contract = self.contract
        if contract.trump.is_nello:
            if any(trick.winner == contract.bidder for trick in self.tricks):
                return False
            return True if self.turn is None else None
        side = contract.bidder.side
        if self.points[side] >= contract.bid.points_needed:
            return True
        return False if self.points[1 - side] > contract.can_spare else None

    def after(self, domino: Domino) -> Position:
        turn = self.turn
        if turn is None or domino not in self.legal_plays:
            raise IllegalError(f"The {domino} cannot be played now.")
        held = tuple(tuple(other for other in dominoes if other != domino) for dominoes in self.held)
        on_table = (*self.on_table, Play(turn, domino))
        if len(on_table) < len(self.order):
            return replace(self, held=held, on_table=on_table)
        dominoes = [play.domino for play in on_table]
        trick = take_trick(
            dominoes, self.contract.trump, leader=self.leader, sitting_out=self.contract.sitting_out
        )
        return Position(self.contract, held, trick.winner, (), (*self.tricks, trick))
