"""Rounds and matches with everyone's public name filled in, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Case, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from league.models import Event, Match, Outcome, Round, SheetVersion, Side
from league.models.entrants import entrant_name, numbered
from league.queries.hidden_names import screened
from league.queries.prepared import prepared
from league.queries.visibility import published_matches, published_rounds

SEAT_NAMES = ("North", "East", "South", "West")


class SeatCard(NamedTuple):
    position: int
    entrant: int
    entrant_name: str
    player: int | None
    name: str  # Empty for a team whose players were never named.
    number: int | None = None  # The entrant's.

    @property
    def wind(self) -> str:
        return SEAT_NAMES[self.position]

    @property
    def who(self) -> str:
        """The player, or the team where its players were never named."""
        return self.name or numbered(self.entrant_name, self.number)


@dataclass(frozen=True, slots=True)
class SideCard:
    index: int
    seats: tuple[SeatCard, ...]
    awaiting: str
    named_for_players: bool = False

    @property
    def entrants(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(seat.entrant for seat in self.seats))

    @property
    def number(self) -> int | None:
        """The number of the side's entrant. Partners who are entered separately have none between them."""
        return (
            self.seats[0].number if self.seats and self.seats[0].entrant == self.seats[-1].entrant else None
        )

    @property
    def name(self) -> str:
        return numbered(self.plain_name, self.number)

    @property
    def plain_name(self) -> str:
        """The side's name in this match. A team that goes by its players' names goes by who sits here."""
        if self.named_for_players and all(seat.name for seat in self.seats):
            return " & ".join(seat.name for seat in self.seats)
        return self.listed_as

    @property
    def listed_as(self) -> str:
        """The side's name in the standings, which is the same in all its matches."""
        return " & ".join({seat.entrant: seat.entrant_name for seat in self.seats}.values()) or self.awaiting

    @property
    def listed_name(self) -> str:
        """`listed_as`, with the side's number."""
        return numbered(self.listed_as, self.number)

    @property
    def is_named(self) -> bool:
        """Whether any of its players is known."""
        return any(seat.name for seat in self.seats)

    @property
    def players(self) -> str:
        """Who sits here, unless the side's name already says so."""
        names = " & ".join(seat.name for seat in self.seats if seat.name)
        return "" if names == self.plain_name else names


@dataclass(frozen=True, slots=True)
class MatchCard:
    match: Match
    sides: tuple[SideCard, ...]
    unsettled: str  # The status of a sheet that was typed but does not count, if there is one.

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def seated(self) -> bool:
        return not self.is_bye and all(side.seats for side in self.sides)

    @property
    def decided(self) -> bool:
        return self.match.outcome != Outcome.NOT_PLAYED

    @property
    def due(self) -> bool:
        """Whether the match is fully seated, with a result still to come."""
        return self.seated and not self.decided

    @property
    def title(self) -> str:
        return " vs. ".join(side.name for side in self.sides)

    @property
    def venue(self) -> str:
        """Return where a match at a home is played instead, as the public may read it."""
        return self.match.venue and screened(self.match.round.stage.event, self.match.venue)

    @property
    def seats(self) -> list[SeatCard]:
        return sorted((seat for side in self.sides for seat in side.seats), key=lambda seat: seat.position)

    @property
    def entrants(self) -> tuple[int, ...]:
        """The match's entrants clockwise from North: two teams, or each player."""
        return tuple(dict.fromkeys(seat.entrant for seat in self.seats))

    @property
    def first_shaker(self) -> SeatCard | None:
        return next((seat for seat in self.seats if seat.position == self.match.first_shaker), None)

    @property
    def next_game(self) -> int:
        """The game to type now, or the last one typed if the match is over."""
        played = len(self.match.results)
        by_play = self.match.outcome in (Outcome.PLAYED, Outcome.TIME_CALLED, Outcome.RULING)
        return max(1, min(played if by_play else played + 1, self.match.round.best_of))


@dataclass(frozen=True, slots=True)
class RoundCard:
    round: Round
    tables: tuple[MatchCard, ...]
    byes: tuple[MatchCard, ...]

    @property
    def missing(self) -> list[MatchCard]:
        return [card for card in self.tables if not card.decided]

    @property
    def finished(self) -> bool:
        return not self.missing


def event_rounds(event: Event) -> list[RoundCard]:
    rounds = list(published_rounds(event))
    for round_ in rounds:
        round_.stage.event = event
    return round_cards(rounds)


def round_cards(rounds: Iterable[Round]) -> list[RoundCard]:
    by_id = {round_.pk: round_ for round_ in rounds}
    grouped: defaultdict[int, list[MatchCard]] = defaultdict(list)
    for card in _cards(_in_rounds(list(by_id)), _seats_in_rounds(list(by_id))):
        card.match.round = by_id[card.match.round_id]
        grouped[card.match.round_id].append(card)
    return [
        RoundCard(
            round_,
            tuple(card for card in grouped[pk] if not card.is_bye),
            tuple(card for card in grouped[pk] if card.is_bye),
        )
        for pk, round_ in by_id.items()
    ]


def match_cards(matches: QuerySet[Match]) -> list[MatchCard]:
    """Cards for a few matches from any rounds or events. `round_cards` is quicker for many."""
    found = list(_for_cards(matches.select_related("round__stage__event")))
    ids = [match.pk for match in found] if len(found) < 500 else matches.values("pk")
    return _cards(found, _seats_in(ids) if found else ())


def match_card(match_id: int) -> MatchCard:
    return _cards(_with_event(match_id), _seats_in([match_id]))[0]


def published_card(event: Event, match_id: int) -> MatchCard | None:
    """Return the card of one of an event's published matches, or None if it has none with that id."""
    found = _published_with_event(event.pk, match_id)
    return _cards(found, _seats_in([match_id]))[0] if found else None


def seated_card(match: Match) -> MatchCard:
    """The card of a match already loaded. It takes one query, by leaving `unsettled` empty."""
    return MatchCard(match, tuple(_sides(_seats_in([match.pk]))[match.pk]), "")


# A match is disputed if any of its games is. Otherwise its newest sheet that does not count speaks for it.
_UNSETTLED = Subquery(
    SheetVersion.objects.filter(game__match=OuterRef("pk"), status__in=SheetVersion.UNSETTLED)
    .order_by(Case(When(status=SheetVersion.Status.DISPUTED, then=0), default=1), "-id")
    .values("status")[:1]
)


def _for_cards(matches: QuerySet[Match]) -> QuerySet[Any]:
    return matches.annotate(unsettled=_UNSETTLED).order_by("round_id", "turn", "table", "id")


def _cards(matches: Iterable[Any], seats: Iterable[Any]) -> list[MatchCard]:
    sides = _sides(seats)
    return [MatchCard(match, tuple(sides[match.pk]), match.unsettled or "") for match in matches]


@prepared
def _in_rounds(rounds: list[int]) -> QuerySet[Any]:
    return _for_cards(Match.objects.filter(round__in=rounds))


@prepared
def _with_event(match: int) -> QuerySet[Any]:
    return _for_cards(Match.objects.filter(pk=match).select_related("round__stage__event"))


@prepared
def _published_with_event(event: int, match: int) -> QuerySet[Any]:
    return _for_cards(published_matches(event).filter(pk=match).select_related("round__stage__event"))


_SEATS = Side.objects.order_by("match_id", "index", "seats__position").values_list(
    "match_id",
    "index",
    "awaiting",
    "seats__entrant__team__named_for_players",
    # A seat's card, field for field.
    "seats__position",
    "seats__entrant_id",
    entrant_name("seats__entrant__"),
    "seats__player_id",
    Coalesce("seats__player__public_name", Value("")),
    "seats__entrant__number",
)


@prepared
def _seats_in(matches: Iterable[Any]) -> QuerySet[Side, Any]:
    return _SEATS.filter(match__in=matches)


@prepared
def _seats_in_rounds(rounds: list[int]) -> QuerySet[Side, Any]:
    return _SEATS.filter(match__round__in=rounds)


def _sides(rows: Iterable[Any]) -> defaultdict[int, list[SideCard]]:
    sides: defaultdict[int, list[SideCard]] = defaultdict(list)
    for (match_id, index, awaiting, by_players), group in groupby(rows, key=itemgetter(0, 1, 2, 3)):
        seats = tuple([SeatCard._make(row[4:]) for row in group if row[5] is not None])
        sides[match_id].append(SideCard(index, seats, awaiting, bool(by_players)))
    return sides
