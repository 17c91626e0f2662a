"""Who won a finished event, and what each of them is paid."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from django.db.models import QuerySet

from league.models import Entrant, Event, Pot, Prize, Stage
from league.queries.prepared import prepared
from league.queries.standings.event import standings
from league.queries.standings.tables import NO_GAME, Standings, StandingsRow
from league.ranking.prizes import share_out, split_on_ties, whole_cents

PLACES_SHOWN = 4  # And any lower place that has a prize.


class Person(NamedTuple):
    id: int
    name: str


@dataclass(frozen=True)
class Placing:
    place: int
    shared: bool
    entrant: int
    name: str
    players: list[str]  # Empty where the name already says who they are.
    wins: int
    losses: int
    prize: Decimal | None
    number: int | None = None
    left: bool = False
    note: str = ""  # Whatever decided the place that the record does not show.
    team: int | None = None
    people: Sequence[Person] = ()  # The player, or those of the team who are named.


@dataclass(frozen=True)
class Podium:
    """The placed entrants of one bracket, or of the whole event."""

    stage: int | None
    title: str
    placings: list[Placing]
    shared_out: bool = False  # Its winners also have the prizes of places that nobody filled.

    @property
    def champions(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.place == 1]


class _Purse(NamedTuple):
    """What one podium pays."""

    cents: dict[int, int]  # By entrant.
    shared_out: bool


class _Lineup(NamedTuple):
    team: int | None
    people: list[Person]


def podium_stages(event: Event) -> list[Stage | None]:
    """What has winners, best first: each of the last stages played side by side, or else the whole event."""
    return _last_stages(event.stages.all())


def _last_stages(every: Iterable[Stage]) -> list[Stage | None]:
    stages = {stage.pk: stage for stage in every}
    sources = {stage.source_id for stage in stages.values()}

    def way_in(stage: Stage) -> tuple[int, ...]:
        """The place taken at each cut, in order. It ranks stages as `overall_places` ranks their entrants."""
        return (*way_in(stages[stage.source_id]), stage.from_place) if stage.source_id else (-stage.number,)

    last = [stage for stage in stages.values() if stage.source_id and stage.pk not in sources]
    return [*sorted(last, key=way_in)] if len(last) > 1 else [None]


def podiums(event: Event) -> list[Podium]:
    """An event's winners. There are none until it is finished."""
    built = standings(event)
    return podiums_of({event: built})[event]


def podiums_of(events: Mapping[Event, Standings]) -> dict[Event, list[Podium]]:
    """Return the winners of many events from their standings, in four queries at most."""
    found: dict[Event, list[Podium]] = {event: [] for event in events}
    if not (over := [event for event, built in events.items() if built.finished]):
        return found
    ids = [event.pk for event in over]
    by_id = {stage.pk: stage for stage in _stages(ids)}
    stages: defaultdict[int, list[Stage]] = defaultdict(list)
    for stage in by_id.values():
        stage.source = by_id.get(stage.source_id or 0)
        stages[stage.event_id].append(stage)
    prizes: defaultdict[int, list[Prize]] = defaultdict(list)
    for prize in _prizes(ids):
        prize.stage = by_id.get(prize.stage_id or 0)
        prizes[prize.event_id].append(prize)
    pots = dict(Pot.objects.filter(event__in=list(prizes)).values_list("event", "amount")) if prizes else {}
    lineups = _lineups(ids)
    for event in over:
        last = _last_stages(stages[event.pk])
        offered = _cents_by_place(prizes[event.pk], pots.get(event.pk), last)
        found[event] = _podiums(events[event], last, offered, lineups)
    return found


@prepared
def _stages(events: list[int]) -> QuerySet[Stage]:
    return Stage.objects.filter(event__in=events)


@prepared
def _prizes(events: list[int]) -> QuerySet[Prize]:
    return Prize.objects.filter(event__in=events)


def _podiums(
    built: Standings,
    stages: Sequence[Stage | None],
    offered: Mapping[Stage | None, dict[int, int]],
    lineups: Mapping[int, _Lineup],
) -> list[Podium]:
    fields = {stage: _field(built, stage) for stage in stages}
    purses = {stage: _purse(fields[stage][1], offered[stage]) for stage in stages}
    # A bracket in which nobody played leaves its prizes to the others.
    paid = {(stage, one): cents for stage in stages for one, cents in purses[stage].cents.items() if cents}
    total = sum(cents for places in offered.values() for cents in places.values())
    spare = total > sum(paid.values())
    paid = dict(zip(paid, share_out(total, list(paid.values())), strict=True))
    found = []
    for stage, (rows, earners) in fields.items():
        won = {one: cents for (where, one), cents in paid.items() if where == stage}
        shown = [row for row in rows if row.place <= PLACES_SHOWN or row.entrant in won]
        if placings := _placings(lineups, shown, won, {row.entrant for row in earners}):
            shared_out = bool(won) and (spare or purses[stage].shared_out)
            found.append(
                Podium(stage.pk if stage else None, stage.name if stage else "", placings, shared_out)
            )
    return found


def _field(built: Standings, stage: Stage | None) -> tuple[list[StandingsRow], list[StandingsRow]]:
    """Return a podium's rows, best first, and those of them who can be paid.

    Byes and forfeits alone earn no prize. Whoever also left, or lost by them, is on no podium.
    """
    played = {row.entrant for table in built.tables for row in table.rows if row.entrant not in table.idle}
    tables = built.of(stage.pk) if stage else built.tables
    absent = {row.entrant for table in tables for row in table.rows if row.note == NO_GAME}
    rows = [row for table in tables for row in table.rows] if stage else built.rows
    rows = [
        row
        for row in sorted(rows, key=lambda row: row.place)
        if row.played and row.entrant not in absent and (row.entrant in played or not row.withdrawn)
    ]
    return rows, [row for row in rows if row.entrant in played]


def _purse(rows: Sequence[StandingsRow], offered: Mapping[int, int]) -> _Purse:
    """Pay these rows in order, passing over any place between them. What is left is shared in proportion."""
    first_with: dict[int, int] = {}
    places = [first_with.setdefault(row.place, turn) for turn, row in enumerate(rows, 1)]
    cents, total = split_on_ties(offered, places), sum(offered.values())
    entrants = (row.entrant for row in rows)
    return _Purse(dict(zip(entrants, share_out(total, cents), strict=True)), sum(cents) < total)


def prize_facts(event: Event) -> dict[str, object]:
    """What a change to the prizes is based on."""
    return {
        "pot": pot_of(event),
        "prizes": [(one.stage_id, one.place, str(one)) for one in event.prizes.all()],
    }


def pot_of(event: Event) -> Decimal | None:
    return Pot.objects.filter(event=event).values_list("amount", flat=True).first()


def prize_cents(prizes: Sequence[Prize], pot: Decimal | None) -> list[int]:
    """What each prize is worth. Shares that make 100% make the whole pot."""
    return whole_cents(
        [Fraction((one.amount or 0) * 100 + (one.percent or 0) * (pot or 0)) for one in prizes]
    )


def podium_of(prize: Prize, stages: Sequence[Stage | None]) -> Stage | None:
    """What a prize is for. If `podium_stages` have changed since, it is the best that its own leads to."""
    if prize.stage in stages:
        return prize.stage
    return next((stage for stage in stages if _follows(stage, prize.stage)), stages[0])


def _follows(stage: Stage | None, earlier: Stage | None) -> bool:
    return stage is not None and (stage.source == earlier or _follows(stage.source, earlier))


def _cents_by_place(
    prizes: Sequence[Prize], pot: Decimal | None, stages: Sequence[Stage | None]
) -> defaultdict[Stage | None, dict[int, int]]:
    cents: defaultdict[Stage | None, dict[int, int]] = defaultdict(dict)
    for prize, worth in zip(prizes, prize_cents(prizes, pot), strict=True):
        places = cents[podium_of(prize, stages)]
        places[prize.place] = places.get(prize.place, 0) + worth
    return cents


def _placings(
    lineups: Mapping[int, _Lineup], rows: Sequence[StandingsRow], cents: Mapping[int, int], earners: set[int]
) -> list[Placing]:
    players = {
        row.entrant: [one.name for one in lineups[row.entrant].people if lineups[row.entrant].team]
        for row in rows
    }
    return [
        Placing(
            row.place,
            row.shared,
            row.entrant,
            row.plain_name,
            [] if " & ".join(players[row.entrant]) == row.plain_name else players[row.entrant],
            row.wins,
            row.losses,
            Decimal(cents[row.entrant]).scaleb(-2) if row.entrant in cents else None,
            row.number,
            row.withdrawn,
            row.remark if row.entrant in earners else NO_GAME,
            *lineups[row.entrant],
        )
        for row in rows
    ]


def _lineups(events: list[int]) -> dict[int, _Lineup]:
    return {
        pk: _Lineup(team, [Person(*one) for one in zip(named[::2], named[1::2], strict=True) if one[0]])
        for pk, team, *named in _lineup_rows(events)
    }


@prepared
def _lineup_rows(events: list[int]) -> QuerySet[Entrant, Any]:
    people = (
        f"{one}{field}"
        for one in ("player", "first_player", "second_player")
        for field in ("", "__public_name")
    )
    return Entrant.objects.filter(event__in=events).values_list("pk", "team", *people)
