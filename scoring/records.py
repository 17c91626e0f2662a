"""Reading the parts of a recorded hand from JSON data, which may hold anything."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from scoring.dominoes import Domino, repeated
from scoring.errors import IllegalError, NotationError, ScoringError
from scoring.seats import SEATS, Seat
from scoring.words import clause, quoted

T = TypeVar("T")
Deal = tuple[tuple[Domino, ...], ...]

# Far more than any hand has, so that input of any size is refused unread.
MAX_LIST = 200
MAX_TEXT = 2000


def record_of(data: object) -> Mapping[str, object]:
    if not isinstance(data, Mapping):
        raise NotationError(f"A hand is an object with a deal and its plays, not {quoted(data)}.")
    return {str(key).strip().lower(): value for key, value in data.items() if value not in (None, "")}


def required(record: Mapping[str, object], key: str) -> object:
    if key not in record:
        raise NotationError(f'The hand has no "{key}".')
    return record[key]


def text_of(value: object, what: str) -> str:
    if isinstance(value, str) and len(value) <= MAX_TEXT:
        return value
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e6:
        return str(value)
    raise NotationError(f"Expected {what}, but found {quoted(value)}.")


def texts_of(value: object, what: str, split: Callable[[str], list[str]] | None = None) -> list[str]:
    """A list of words, or one text with spaces or commas between them."""
    if isinstance(value, str):
        text = text_of(value, f"the {what}")
        value = split(text) if split else text.replace(",", " ").split()
    if not isinstance(value, list | tuple):
        raise NotationError(f"Expected a list of {what}, but found {quoted(value)}.")
    if len(value) > MAX_LIST:
        raise IllegalError(f"No hand has {len(value)} {what}.")
    return [text_of(item, f"one of the {what}") for item in value]


def read_plays(value: object, parse: Callable[[str], T]) -> tuple[T, ...]:
    plays = []
    for number, text in enumerate(texts_of(value, "plays"), 1):
        try:
            plays.append(parse(text))
        except ScoringError as error:
            placed = type(error)(f"Play {number}: {clause(error)}")
            placed.play = number
            raise placed from None
    return tuple(plays)


def read_deal(value: object) -> Deal:
    """Each seat's dominoes, from an object keyed by seat or a list in seat order."""
    if isinstance(value, list | tuple) and len(value) <= len(SEATS):
        value = dict(zip("NESW", value, strict=False))
    if not isinstance(value, Mapping):
        raise NotationError("The deal must give the dominoes of each seat, for up to four seats.")
    held: dict[Seat, tuple[Domino, ...]] = {}
    for key, dominoes in value.items():
        seat = Seat.parse(text_of(key, "a seat"))
        if seat in held:
            raise IllegalError(f"The deal gives seat {seat} twice.")
        held[seat] = tuple(map(Domino.parse, texts_of(dominoes, "dominoes")))
    return tuple(held.get(seat, ()) for seat in SEATS[: max(held, default=-1) + 1])


def check_deal(deal: Sequence[Sequence[Domino]], seats: int, name: Callable[[int], str]) -> None:
    if len(deal) > seats:
        raise IllegalError(f"A table has {seats} seats, but the deal has {len(deal)}.")
    for seat in range(seats):
        held = len(deal[seat]) if seat < len(deal) else 0
        if held != 7:
            raise IllegalError(f"Each player takes seven dominoes, but {name(seat)} has {held}.")
    if twin := repeated(domino for held in deal for domino in held):
        holders = " and to ".join(name(seat) for seat in range(seats) if twin in deal[seat])
        raise IllegalError(f"The {twin} is dealt twice, to {holders}.")
