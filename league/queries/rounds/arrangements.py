"""What the director arranged in rounds that are being replaced, and how much of it fits the new ones."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Case, F, Q, QuerySet, When
from django.utils.dateformat import format as format_date
from django.utils.dateformat import time_format

from league.models import Draw, Match, Round, Seat
from league.models.matches import IS_BYE
from league.queries.rounds.cards import MatchCard, SeatCard, match_cards
from league.queries.rounds.underway import last_round


class Booking(NamedTuple):
    """A substitute, for one of an entrant's seats in one round."""

    round: int
    entrant: int
    place: int  # 0 for a team's first player or a person, and 1 for its second.
    player: int
    words: str


@dataclass
class CarryOver:
    """The changes that bring arrangements into the new rounds, and each arrangement in words."""

    times: list[tuple[Match, Match]] = field(default_factory=list)  # (old, new)
    tables: list[tuple[Match, int]] = field(default_factory=list)  # (new, its table)
    hosts: list[tuple[Match, int, str]] = field(default_factory=list)  # (new, its host, its venue)
    proposals: list[tuple[Match, Match]] = field(default_factory=list)  # (old, new)
    players: list[tuple[Match, int, int]] = field(default_factory=list)  # (new, a position, its player)
    kept: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)


def draw_carry_over(draw: Draw) -> CarryOver:
    """What publishing a preview would keep and drop, as things stand now."""
    if last_round(draw.stage) < draw.first_round:  # Most draws replace nothing.
        return CarryOver()
    replaced = draw.stage.rounds.published().filter(number__gte=draw.first_round)
    return carry_over(replaced, draw.rounds.filter(status=Round.Status.PREVIEW))


def carry_over(old: QuerySet[Round], new: QuerySet[Round]) -> CarryOver:
    """Compare rounds by number. A date or place follows the same opponents, and a substitute the entrant."""
    matches = Match.objects.filter(round__in=old).exclude(IS_BYE)
    plain = Q(date=None, time=None, table_chosen=False, host_chosen=False, proposal__isnull=True)
    arranged = match_cards(matches.exclude(plain).select_related("proposal"))
    bookings = bookings_in(matches)
    found = CarryOver()
    if numbers := {card.match.round.number for card in arranged} | {one.round for one in bookings}:
        cards = match_cards(Match.objects.filter(round__in=new, round__number__in=numbers).exclude(IS_BYE))
        _carry_matches(found, arranged, cards)
        _carry_hosts(found, arranged, cards)
        _carry_substitutes(found, bookings, cards)
    return found


def borrowed_seats(matches: QuerySet[Match]) -> QuerySet[Seat]:
    """Return each seat of these matches that is held by somebody other than its entrant's own player."""
    regular = (
        Q(entrant__player=F("player"))
        | Q(entrant__first_player=F("player"), position__lt=2)
        | Q(entrant__second_player=F("player"), position__gte=2)
    )
    seats = Seat.objects.filter(side__match__in=matches).exclude(player=None)
    # By `Case`, which takes a comparison with an empty place for false.
    others = seats.alias(regular=Case(When(regular, then=True), default=False)).filter(regular=False)
    return others.exclude(entrant__withdrawn=True, kept=False)


def bookings_in(matches: QuerySet[Match]) -> list[Booking]:
    """Return the substitutes who are booked for these matches."""
    return [
        Booking(
            seat.side.match.round.number,
            seat.entrant_id,
            seat.position // 2 if seat.entrant.team_id else 0,
            seat.player_id,
            f"{seat.side.match.round}: {seat.player} plays for {seat.entrant}",
        )
        for seat in borrowed_seats(matches).select_related("side__match__round", "entrant", "player")
        if seat.player_id
    ]


def _meeting(card: MatchCard) -> Hashable:
    """What makes a match the same one in another draw: its sides, or else its place in the bracket."""
    sides = frozenset(frozenset(side.entrants) for side in card.sides)
    return card.match.round.number, sides if card.seated else card.match.node


def _no_longer(match: Match) -> str:
    return f", but they no longer meet in that {match.round.stage.round_word}"


def _carry_matches(found: CarryOver, arranged: Iterable[MatchCard], cards: Sequence[MatchCard]) -> None:
    by_meeting = {_meeting(card): card.match for card in cards}
    for card in arranged:
        old, new = card.match, by_meeting.get(_meeting(card))
        what = f"{old.round}: {card.title}"
        gone = "" if new else _no_longer(old)
        # A date or table that was set in the preview is newer, so it stays.
        if old.is_moved and not (new and new.is_moved):
            when = (old.date and format_date(old.date, "D, M j"), old.time and time_format(old.time, "g:i a"))
            words = f"{what} was moved to {', '.join(str(part) for part in when if part)}{gone}"
            (found.kept if new else found.dropped).append(f"{words.rstrip('.')}.")
            found.times += [(old, new)] if new else []
        if old.table and old.table_chosen and not (new and new.table_chosen):
            if new and new.table != old.table and _is_spoken_for(new, old.table):
                new, gone = None, ", which is now needed for another match"
            (found.kept if new else found.dropped).append(f"{what} was put at table {old.table}{gone}.")
            found.tables += [(new, old.table)] if new else []


def _carry_hosts(found: CarryOver, arranged: Iterable[MatchCard], cards: Sequence[MatchCard]) -> None:
    by_meeting = {_meeting(card): card for card in cards}
    for card in arranged:
        old, new = card.match, by_meeting.get(_meeting(card))
        what, gone = f"{old.round}: {card.title}", "" if new else _no_longer(old)
        said = found.kept if new else found.dropped
        if old.host_chosen and not (new and new.match.host_chosen):
            host = card.sides[old.host]
            where = f"at {old.venue}" if old.venue else f"hosted by {host.listed_name}"
            said.append(f"{what} was to be {where}{gone}.")
            if new:
                same = (side.index for side in new.sides if host.seats and side.entrants == host.entrants)
                found.hosts.append((new.match, next(same, old.host), old.venue))
        if hasattr(old, "proposal"):
            said.append(f"{what} had a new date proposed{gone}.")
            found.proposals += [(old, new.match)] if new else []


def _is_spoken_for(match: Match, table: int) -> bool:
    there = match.round.matches.filter(table=table, turn=match.turn)
    return there.filter(Q(table_chosen=True) | Q(sides__seats__entrant__fixed_table=table)).exists()


def _carry_substitutes(found: CarryOver, bookings: Sequence[Booking], cards: Sequence[MatchCard]) -> None:
    dates = {new.pk: old.date for old, new in found.times}
    seats = _seats_by_place(cards)
    wanted = {one: seats[one[:3]] for one in bookings if one[:3] in seats}

    def sitting(match: Match, player: int | None) -> Hashable:
        return match.round_id, dates.get(match.pk) or match.day, player

    # Dropping one substitute seats a regular again, who may have been standing in elsewhere.
    while True:
        booked = {(match.pk, seat.position): one.player for one, (match, seat) in wanted.items()}
        busy = Counter(
            sitting(match, booked.get((match.pk, seat.position), seat.player))
            for match, seat in seats.values()
        )
        clash = next(
            (one for one, (match, _) in wanted.items() if busy[sitting(match, one.player)] > 1), None
        )
        if clash is None:
            break
        del wanted[clash]
    for one in bookings:
        if one in wanted:
            match, seat = wanted[one]
            found.players.append((match, seat.position, one.player))
            found.kept.append(f"{one.words}.")
        else:
            why = "is now playing at another table" if one[:3] in seats else "has no match to play in"
            found.dropped.append(f"{one.words}, but {why}.")


def _seats_by_place(cards: Iterable[MatchCard]) -> Mapping[tuple[int, int, int], tuple[Match, SeatCard]]:
    return {
        (card.match.round.number, entrant, place): (card.match, seat)
        for card in cards
        for entrant in card.entrants
        for place, seat in enumerate(seat for seat in card.seats if seat.entrant == entrant)
    }
