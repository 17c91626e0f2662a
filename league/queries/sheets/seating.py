"""Who sits at a match, as the basis of a write to one of its games."""

from league.basis import Facts, basis_of, require_current
from league.queries.rounds.cards import MatchCard


def seating_basis(card: MatchCard) -> str:
    return basis_of(_facts(card))


def require_seating(basis: str, card: MatchCard) -> None:
    """Refuse a write whose sender saw other people in these seats."""
    message = f"The seating has changed, so nothing was saved. {card.match} is now {card.title}."
    require_current(basis, _facts(card), message)


def _facts(card: MatchCard) -> Facts:
    """Names as well as ids, since ids are used again after a backup is restored."""
    round_ = card.match.round
    seats = [(seat.position, seat.entrant, seat.entrant_name, seat.name) for seat in card.seats]
    return {"seating": (round_.stage_id, round_.number, seats)}
