"""Who takes a trick, and what a pile is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.dominoes import DOMINOES, Domino, repeated
from scoring.errors import IllegalError
from scoring.rules import STRAIGHT, Rules
from scoring.seats import SEATS, Seat
from scoring.trumps import SUIT_NAMES, Doubles, Trump
from scoring.words import counted


class Play(NamedTuple):
    seat: Seat
    domino: Domino


@dataclass(frozen=True, slots=True)
class Trick:
    plays: tuple[Play, ...]
    winner: Seat
    why: str

    @property
    def leader(self) -> Seat:
        return self.plays[0].seat

    @property
    def count(self) -> int:
        return sum(play.domino.count for play in self.plays)

    @property
    def points(self) -> int:
        return self.count + 1

    def as_json(self) -> dict[str, object]:
        return {
            "leader": str(self.leader),
            "plays": plays_as_json(self.plays),
            "winner": str(self.winner),
            "why": self.why,
            "count": self.count,
            "points": self.points,
        }


@dataclass(frozen=True, slots=True)
class Pile:
    tricks: int
    count: int

    @property
    def points(self) -> int:
        return self.tricks + self.count


def plays_as_json(plays: Sequence[Play]) -> list[dict[str, str]]:
    return [{"seat": str(seat), "domino": str(domino)} for seat, domino in plays]


def order_of_play(leader: Seat, sitting_out: Seat | None = None) -> tuple[Seat, ...]:
    return tuple(seat for seat in (*SEATS[leader:], *SEATS[:leader]) if seat != sitting_out)


def take_trick(
    dominoes: Sequence[Domino],
    trump: Trump,
    rules: Rules = STRAIGHT,
    *,
    leader: Seat = Seat.N,
    sitting_out: Seat | None = None,
) -> Trick:
    """Who takes these dominoes, given in the order played; of an unfinished trick, who has it so far.

    In nello the leader's partner sits out, unless `sitting_out` names another seat.
    """
    if trump.is_nello and sitting_out is None:
        sitting_out = leader.partner
    seats = order_of_play(leader, sitting_out)
    if not 1 <= len(dominoes) <= len(seats):
        raise IllegalError(f"This trick has room for 1 to {len(seats)} dominoes, not {len(dominoes)}.")
    _refuse_twins(dominoes)
    trump = rules.as_played(trump)
    plays = tuple(map(Play, seats, dominoes))
    best = max(plays, key=lambda play: trump.strength(play.domino, dominoes[0]))
    return Trick(plays, best.seat, _why(best.domino, dominoes, trump))


def pile_worth(dominoes: Sequence[Domino], tricks: int | None = None) -> Pile:
    """What a side's pile is worth. With `tricks` given, the count dominoes alone are enough."""
    _refuse_twins(dominoes)
    if tricks is None:
        tricks, odd = divmod(len(dominoes), 4)
        if odd:
            raise IllegalError(
                f"A pile has four dominoes for each trick, so it cannot have {len(dominoes)}. "
                "Add the rest, or give the number of tricks."
            )
    if not 0 <= tricks <= 7:
        raise IllegalError("A side takes 0 to 7 tricks in a hand.")
    if len(dominoes) > 4 * tricks:
        raise IllegalError(
            f"{counted(tricks, 'trick')} cannot hold {counted(len(dominoes), 'domino', 'dominoes')}."
        )
    left_out = sum(1 for domino in DOMINOES if domino.count and domino not in dominoes)
    if left_out > 4 * (7 - tricks):
        if tricks == 7:
            raise IllegalError("All 7 tricks hold all five count dominoes, and are worth 42.")
        raise IllegalError("The one other trick cannot hold all five count dominoes, so this pile has some.")
    return Pile(tricks, sum(domino.count for domino in dominoes))


def _refuse_twins(dominoes: Sequence[Domino]) -> None:
    if twin := repeated(dominoes):
        raise IllegalError(f"The {twin} is there twice, but a set has only one.")


def _why(best: Domino, dominoes: Sequence[Domino], trump: Trump) -> str:
    if trump.is_sevens:
        equals = sum(abs(domino.pips - 7) == abs(best.pips - 7) for domino in dominoes)
        return f"The {best} is {'the first played of those ' if equals > 1 else ''}nearest to seven."
    if trump.suit in trump.suits_of(best):
        trumps = sum(trump.suit in trump.suits_of(domino) for domino in dominoes)
        return f"The {best} is the {'highest' if trumps > 1 else 'only'} trump played."
    suit = trump.suits_of(dominoes[0])[0]
    followers = [domino for domino in dominoes if suit in trump.suits_of(domino)]
    led = f"{SUIT_NAMES[suit].capitalize()} were led{'' if trump.suit is None else ', nobody trumped'}"
    if len(followers) == 1:
        return f"{led}, and nobody followed the {best}."
    low_double = trump.doubles is Doubles.LOW and any(domino.is_double for domino in followers)
    return f"{led}, and the {best} is the highest of them{', with doubles low' if low_double else ''}."
