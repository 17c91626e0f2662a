"""Where each person goes next. Phones, the wall and the API all tell it from here."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from unicodedata import normalize

from league.models import Event
from league.queries.edition_cache import once_an_edition
from league.queries.live.pads import read_pads
from league.queries.rounds.cards import MatchCard, SeatCard
from league.queries.rounds.open_rounds import open_rounds
from league.queries.standings.event import standings


@dataclass(frozen=True, slots=True)
class Sitting:
    round: str
    match: int
    table: int | None  # None for a bye, or for sitting out.
    turn: int
    seat: str
    partner: str
    opponents: list[str]
    shakes_first: bool
    date: str | None  # Year, month and day, only if it is not the event's own.

    @property
    def day(self) -> datetime.date | None:
        return datetime.date.fromisoformat(self.date) if self.date else None

    @property
    def initials(self) -> str:
        """The seat, short enough for the wall: N, NS or 3."""
        return "".join(word[0] for word in self.seat.split() if word not in ("Seat", "and"))


@dataclass(frozen=True, slots=True)
class Place:
    place: int
    shared: bool
    among: int
    pool: str
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, slots=True)
class Attendee:
    player: int | None  # None for a team whose players were never named.
    team: int | None
    entrant: int
    name: str
    team_name: str
    withdrawn: bool
    place: Place | None
    result_pending: bool
    sittings: list[Sitting]  # The next one first.

    @property
    def key(self) -> str:
        return f"p{self.player}" if self.player else f"t{self.team}"


@once_an_edition
def whereabouts(event: Event) -> dict[str, Attendee]:
    """Everyone in the event by `Attendee.key`, in order of name."""
    rounds = open_rounds(event)
    unsettled = [card for round_ in rounds for card in round_.tables if card.due and card.unsettled]
    handed_in = {pad.card.match.pk for pad in read_pads(unsettled) if pad.waiting}
    entrants = list(event.entrants.select_related("team", "player", "first_player", "second_player"))
    # Each by (entrant, player), the player being None where a team's are not named.
    names: dict[tuple[int, int | None], str] = {}
    for entrant in entrants:
        players = [one for one in (entrant.player, entrant.first_player, entrant.second_player) if one]
        names |= {(entrant.pk, one.pk): one.public_name for one in players}
        if not players:
            names[entrant.pk, None] = entrant.name

    sittings: defaultdict[tuple[int, int | None], dict[int, Sitting]] = defaultdict(dict)
    pending = set()
    for round_ in rounds:
        # One late sheet keeps a round open, but those who sat it out are needed for the next.
        out = sum(card.match.pk not in handed_in for card in round_.missing)
        resting = round_.byes if 2 * out >= len(round_.tables) else ()
        for card in (*resting, *round_.missing):
            for seat in card.seats:
                who = seat.entrant, seat.player
                if seat.player:
                    names.setdefault(who, seat.name)  # A substitute for this match alone.
                if card.match.pk in handed_in:
                    pending.add(who)
                else:
                    sittings[who].setdefault(card.match.pk, _sitting(event, card, seat))
    by_id, places = {entrant.pk: entrant for entrant in entrants}, _places(event)
    people = [
        Attendee(
            player,
            by_id[entrant].team_id,
            entrant,
            name,
            by_id[entrant].name if event.of_teams and player else "",
            by_id[entrant].withdrawn,
            places.get(entrant),
            (entrant, player) in pending,
            sorted(sittings[entrant, player].values(), key=lambda sitting: sitting.day or event.date),
        )
        for (entrant, player), name in names.items()
    ]
    people.sort(key=lambda person: (normalize("NFKD", person.name).casefold(), bool(person.sittings)))
    return {person.key: person for person in people}


def _sitting(event: Event, card: MatchCard, seat: SeatCard) -> Sitting:
    match, draw_game = card.match, len(card.seats) == len(card.sides) and not event.of_teams
    own = next(side for side in card.sides if seat in side.seats)
    where = f"Seat {seat.position + 1}" if draw_game else seat.wind
    if not seat.player:
        where = " and ".join(one.wind for one in own.seats)
    day = card.match.day
    return Sitting(
        round=card.match.round.title,
        match=match.pk,
        table=None if card.is_bye else match.table,
        turn=match.turn,
        seat="" if card.is_bye else where,
        partner=next((one.name for one in own.seats if one is not seat), ""),
        opponents=[
            f"{side.name} ({side.players})" if side.players else side.name
            for side in card.sides
            if side is not own
        ],
        shakes_first=card.seated and not draw_game and bool(seat.player) and card.first_shaker == seat,
        date=None if day == event.date else day.isoformat(),
    )


def _places(event: Event) -> dict[int, Place]:
    """Each entrant's place: in the pool while pools are being played, and otherwise in the event."""
    built = standings(event)
    pools = [table for table in built.tables if table.pool and not built.is_over(table.stage)]
    return {
        row.entrant: Place(row.place, row.shared, len(rows), pool, row.wins, row.draws, row.losses)
        for pool, rows in (("", built.rows), *((table.title, table.rows) for table in pools))
        for row in rows
        if row.played
    }
