"""A stored sheet's hands, told in the table's words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from league.models import Hand, SheetVersion
from league.queries.rounds.cards import MatchCard
from scoring import Line


@dataclass(frozen=True)
class ToldHand:
    number: int
    call: str
    trump: str
    result: str
    made: bool | None
    detail: str
    totals: list[tuple[int, bool]]  # Each side's running total, and whether this hand raised it.


def tell_hands(card: MatchCard, version: SheetVersion) -> list[ToldHand]:
    return tell_lines(card, version.hands.all())


def tell_lines(card: MatchCard, hands: Iterable[Hand | Line]) -> list[ToldHand]:
    names = [seat.name or f"{seat.who} ({seat.wind})" for seat in card.seats]
    told = []
    before: Sequence[int] = [0] * 4
    for number, hand in enumerate(hands, 1):
        totals = [(total, total != earlier) for total, earlier in zip(hand.running, before, strict=False)]
        before = hand.running
        if any(column.startswith(("left", "out")) for column in hand.cells):
            told.append(_draw_hand(number, hand, names, totals))
        else:
            told.append(_texas_hand(number, hand, card, names, totals))
    return told


def _texas_hand(
    number: int, hand: Hand | Line, card: MatchCard, names: list[str], totals: list[tuple[int, bool]]
) -> ToldHand:
    cells = hand.cells
    highest = [bid for bid in cells.get("bids", "").split() if bid != "pass"][-1:]
    bid, result = cells.get("bid") or "".join(highest) or hand.bid_value or "", cells.get("result", "")
    if hand.bidder is not None:
        call = f"{names[hand.bidder]} bid {bid}"
    elif hand.bidding_side is not None:
        call = f"{card.sides[hand.bidding_side].name} bid {bid}"
    else:
        call = f"Somebody bid {bid}" if hand.bid_value else "All passed"
    made = None if result.startswith("penalty") else hand.made
    if made is not None:
        result = "Made" if made else "Set"
    details = (
        f"{names['NESW'.index(hand.shaker)]} shook" if hand.shaker else "",
        f"bids {', '.join(cells['bids'].split())}" if "bids" in cells else "",
        f"took {cells['took']}" if "took" in cells else "",
        f"{cells['tricks']} of 7 tricks" if "tricks" in cells else "",
    )
    shown = result[:1].upper() + result[1:]
    return ToldHand(number, call, hand.trump, shown, made, " · ".join(filter(None, details)), totals)


def _draw_hand(number: int, hand: Hand | Line, names: list[str], totals: list[tuple[int, bool]]) -> ToldHand:
    seats = {str(seat): name for seat, name in enumerate(names, 1)}
    out = seats.get(hand.cells.get("out", ""))
    left = ", ".join(f"{name} {hand.cells.get(f'left{seat}', 0)}" for seat, name in seats.items())
    return ToldHand(
        number, f"{out} went out" if out else "Blocked", "", "", None, f"Pips left: {left}", totals
    )
