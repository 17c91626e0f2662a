"""Who won a finished event, and what each of them is paid."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from league.models import Entrant, Event, Pot, Prize, Stage
from league.queries.standings.event import standings
from league.queries.standings.tables import StandingsRow
from league.ranking.prizes import split_on_ties, whole_cents

PLACES_SHOWN = 4  # And any lower place that has a prize.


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


@dataclass(frozen=True)
class Podium:
    """The placed entrants of one bracket, or of the whole event."""

    stage: int | None
    title: str
    placings: list[Placing]

    @property
    def champions(self) -> list[Placing]:
        return [placing for placing in self.placings if placing.place == 1]


def podium_stages(event: Event) -> list[Stage | None]:
    """What has winners, best first: each of the last stages played side by side, or else the whole event."""
    stages = {stage.pk: stage for stage in event.stages.all()}
    sources = {stage.source_id for stage in stages.values()}

    def way_in(stage: Stage) -> tuple[int, ...]:
        """The place taken at each cut, in order. It ranks stages as `overall_places` ranks their entrants."""
        return (*way_in(stages[stage.source_id]), stage.from_place) if stage.source_id else (-stage.number,)

    last = [stage for stage in stages.values() if stage.source_id and stage.pk not in sources]
    return [*sorted(last, key=way_in)] if len(last) > 1 else [None]


def podiums(event: Event) -> list[Podium]:
    """An event's winners. There are none until it is finished."""
    built = standings(event)
    if not built.finished:
        return []
    stages = podium_stages(event)
    cents = _cents_by_place(event, stages)
    found = []
    for stage in stages:
        key = stage.pk if stage else None
        rows = [row for table in built.of(key) for row in table.rows] if stage else built.rows
        if placings := list(_placings(event, [row for row in rows if row.played], cents[stage])):
            found.append(Podium(key, stage.name if stage else "", placings))
    return found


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
    event: Event, stages: Sequence[Stage | None]
) -> defaultdict[Stage | None, dict[int, int]]:
    prizes = list(event.prizes.select_related("stage"))
    cents: defaultdict[Stage | None, dict[int, int]] = defaultdict(dict)
    for prize, worth in zip(prizes, prize_cents(prizes, pot_of(event) if prizes else None), strict=True):
        cents[podium_of(prize, stages)].setdefault(prize.place, worth)
    return cents


def _placings(event: Event, rows: Sequence[StandingsRow], cents: dict[int, int]) -> Iterator[Placing]:
    rows = sorted(
        (row for row in rows if row.place <= max([PLACES_SHOWN, *cents])), key=lambda row: row.place
    )
    players = _players(event, [row.entrant for row in rows])
    for row, won in zip(rows, split_on_ties(cents, [row.place for row in rows]), strict=True):
        named = [] if " & ".join(players[row.entrant]) == row.plain_name else players[row.entrant]
        prize = Decimal(won).scaleb(-2) if won else None
        yield Placing(
            row.place, row.shared, row.entrant, row.plain_name, named, row.wins, row.losses, prize, row.number
        )


def _players(event: Event, entrants: Iterable[int]) -> dict[int, list[str]]:
    lineups = Entrant.objects.filter(event=event, pk__in=entrants).values_list(
        "pk", "first_player__public_name", "second_player__public_name"
    )
    return {pk: list(filter(None, names)) for pk, *names in lineups}
