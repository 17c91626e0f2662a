"""Replaying a hand of Texas 42, whole or in part."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.auction import Auction, trump_objection
from scoring.dominoes import Domino
from scoring.errors import IllegalError
from scoring.hands import Contract, Hand, Position
from scoring.laydown import LAYDOWN_STEPS, rule_on_laydown
from scoring.records import check_deal
from scoring.rules import STRAIGHT, Rules
from scoring.scores import Score, hand_score, penalty_score
from scoring.seats import SEATS, SIDES, Names, Seat
from scoring.settings import PlungeLeader
from scoring.tricks import Play, Trick, plays_as_json
from scoring.trumps import SUIT_NAMES
from scoring.words import counted, listed


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the referee found. `message` says it in words, whether the hand is `ok` or not.

    After an illegal play everything describes the table just before it, so `turn` and `legal_plays` say
    what could have been played.
    """

    ok: bool
    message: str
    play: int | None = None
    hand: Hand | None = None
    contract: Contract | None = None
    tricks: tuple[Trick, ...] = ()
    on_table: tuple[Play, ...] = ()
    points: tuple[int, int] = (0, 0)
    turn: Seat | None = None
    legal_plays: tuple[Domino, ...] = ()
    made: bool | None = None
    decided_on: int | None = None
    score: Score | None = None
    offenders: int | None = None
    penalty: Score | None = None
    claim_holds: bool | None = None
    counter: tuple[Domino, ...] = ()

    def as_json(self) -> dict[str, object]:
        contract = self.contract
        answer: dict[str, object] = {
            "ok": self.ok,
            "play": self.play,
            "message": self.message,
            "bidder": str(contract.bidder) if contract else None,
            "bid": str(contract.bid) if contract else None,
            "trump": contract.trump.name if contract else None,
            "doubles": str(contract.trump.doubles) if contract and contract.trump.doubles else None,
            "trick_winners": [str(trick.winner) for trick in self.tricks],
            "points": list(self.points),
            "made": self.made,
            "score": None if self.score is None else list(self.score),
            "decided_on": self.decided_on,
            "turn": None if self.turn is None else str(self.turn),
            "legal_plays": list(map(str, self.legal_plays)),
            "offenders": None if self.offenders is None else SIDES[self.offenders],
            "penalty": None if self.penalty is None else list(self.penalty),
            "on_table": plays_as_json(self.on_table),
            "tricks": [trick.as_json() for trick in self.tricks],
        }
        if self.hand and self.hand.claim:
            answer["claim_holds"] = self.claim_holds
            answer["counter"] = list(map(str, self.counter)) if self.claim_holds is False else None
        return answer


def replay(
    hand: Hand, rules: Rules = STRAIGHT, names: Sequence[str] = (), *, steps: int = LAYDOWN_STEPS
) -> Verdict:
    """Check a hand's deal, auction and plays, and rule on a claim within `steps`. Never raises."""
    people = Names(names)
    try:
        contract = _contract(hand, rules, people)
    except IllegalError as error:
        return Verdict(False, str(error), hand=hand)
    if contract is None:
        if hand.plays or hand.claim:
            message = "All four passed, so there is nothing to play or claim."
            return Verdict(False, message, play=1 if hand.plays else None, hand=hand)
        return Verdict(True, "All four passed, so nobody scores.", hand=hand, score=(0, 0))

    partner_leads = contract.bid.name and rules.plunge_leader is PlungeLeader.PARTNER
    position = Position(contract, hand.deal, contract.bidder.partner if partner_leads else contract.bidder)
    decided_on = None
    for number, domino in enumerate(hand.plays, 1):
        if domino not in position.legal_plays:
            return _illegal(_standing(hand, position, decided_on), position, number, domino, rules, people)
        position = position.after(domino)
        if decided_on is None and position.made is not None:
            decided_on = len(position.tricks)

    verdict = replace(_standing(hand, position, decided_on), made=position.made)
    message = _outcome(position, decided_on, people)
    if hand.claim:
        ruling = rule_on_laydown(position, steps)
        verdict = replace(verdict, made=ruling.holds, claim_holds=ruling.holds, counter=ruling.counter)
        if position.made is None:
            message = _ruling(ruling.holds, ruling.counter, steps)
    return replace(verdict, message=message, score=_score(position, verdict.made, rules))


def _contract(hand: Hand, rules: Rules, people: Names) -> Contract | None:
    if rules.is_draw_game:
        raise IllegalError("This is a hand of Texas 42, but the rules are those of the draw game.")
    check_deal(hand.deal, 4, people.seat)
    auction = Auction.of(hand.bids, rules)
    for turn, bid in enumerate(hand.bids, 1):
        seat = hand.shaker.left(turn)
        doubles = sum(domino.is_double for domino in hand.deal[seat])
        if doubles < bid.doubles_needed:
            raise IllegalError(
                f"A {bid} needs {bid.doubles_needed} doubles, but {people.seat(seat)} has {doubles}."
            )
    if auction.winner is None:
        return None
    bidder = hand.shaker.left(auction.winner + 1)
    if hand.trump is None:
        raise IllegalError(f"{people.seat(bidder)} won the bid, but no trump is named.")
    if objection := trump_objection(hand.trump, auction.high_bid, rules, forced=auction.was_forced):
        raise IllegalError(objection)
    return Contract(bidder, auction.high_bid, rules.as_played(hand.trump))


def _standing(hand: Hand, position: Position, decided_on: int | None) -> Verdict:
    return Verdict(
        ok=True,
        message="",
        hand=hand,
        contract=position.contract,
        tricks=position.tricks,
        on_table=position.on_table,
        points=position.points,
        turn=position.turn,
        legal_plays=position.legal_plays,
        decided_on=decided_on,
    )


def _illegal(
    standing: Verdict, position: Position, number: int, domino: Domino, rules: Rules, people: Names
) -> Verdict:
    contract, turn = position.contract, position.turn
    refused = replace(standing, ok=False, play=number)
    holder = next((seat for seat in SEATS if domino in position.held[seat]), None)
    if turn is None:
        return replace(refused, message=f"Play {number}: all seven tricks have been played.")
    choices = f"{people.seat(turn)} could have played {listed(position.legal_plays)}."
    if holder is None:
        return replace(refused, message=f"Play {number}: the {domino} has already been played. {choices}")
    played = f"{people.seat(holder)} played the {domino}"
    if holder == contract.sitting_out:
        fault = f"{played}, but the bidder's partner sits out in nello"
    elif holder != turn:
        fault = f"{played} out of turn"
    elif contract.trump.is_sevens:
        fault = f"{played}, but holds a domino nearer to seven"
    else:
        suit = contract.trump.suits_of(position.on_table[0].domino)[0]
        led = "trumps" if suit == contract.trump.suit else SUIT_NAMES[suit]
        fault = f"{played}, but {led} were led and must be followed"
    penalty = penalty_score(contract.bid, holder.side, rules)
    return replace(
        refused, message=f"Play {number}: {fault}. {choices}", offenders=holder.side, penalty=penalty
    )


def _score(position: Position, made: bool | None, rules: Rules) -> Score | None:
    if made is None:
        return None
    contract = position.contract
    took = position.points[contract.bidder.side] if position.turn is None else None
    return hand_score(contract.bid, contract.bidder.side, made, took, rules, nello=contract.trump.is_nello)


def _outcome(position: Position, decided_on: int | None, people: Names) -> str:
    contract = position.contract
    bid = f"{people.seat(contract.bidder)} bid {contract.bid} ({contract.trump.spoken})"
    if position.turn is not None and decided_on is None:
        return f"{bid}. The hand is undecided, with {people.seat(position.turn)} to play."
    outcome = f"{bid} and {'made it' if position.made else 'went set'} on trick {decided_on}."
    if contract.trump.is_nello:
        return outcome
    took = counted(position.points[contract.bidder.side], "point")
    return f"{outcome} The bidders took {took}{'' if position.turn is None else ' before play stopped'}."


def _ruling(holds: bool | None, counter: Sequence[Domino], steps: int) -> str:
    if holds is None:
        return f"No ruling on the lay-down: {steps:,} steps were not enough to try every line. Play on."
    if holds:
        return "The lay-down holds: every legal way of playing on makes the bid."
    return f"The lay-down fails. The bid is set if play goes {', '.join(map(str, counter))}."
