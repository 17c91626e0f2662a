"""What a draw refuses, and how it says so."""

from collections.abc import Sequence

from league.limits import MAX_ENTRANTS

MAX_PLAYERS = 500
"""For the formats that seat people one by one, which need a search."""
MAX_ROUNDS = 300


class Impossible(ValueError):
    """A draw that cannot be made. The message says what would work."""


def check_count(count: int, what: str, *, least: int = 2, most: int = MAX_ENTRANTS) -> None:
    if count < least:
        raise Impossible(f"{what} needs at least {least} entrants, not {count}.")
    if count > most:
        raise Impossible(f"{what} takes at most {most} entrants, not {count}. Split them into pools.")


def check_field(entrants: Sequence[int], what: str, *, least: int = 2, most: int = MAX_ENTRANTS) -> None:
    check_count(len(entrants), what, least=least, most=most)
    if len(set(entrants)) < len(entrants):
        raise Impossible("An entrant is listed twice. List each one once.")


def check_rounds(rounds: int) -> None:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Impossible(
            f"A draw can have 1 to {MAX_ROUNDS} rounds, not {rounds}. Choose a number of rounds."
        )
