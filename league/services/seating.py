"""Turning a plan into rounds, matches and seats."""

import datetime
import random
from collections.abc import Iterable, Mapping, Sequence

from league.models import Draw, Entrant, Match, Outcome, Round, Seat, Side, Stage
from league.pairing import Seating, describe, place_tables
from league.queries.cards import RoundCard, round_cards
from league.queries.events import entrant_names
from league.services.planning import Plan


def store_plan(draw: Draw, plan: Plan) -> None:
    stage, event = draw.stage, draw.stage.event
    entrants = {entrant.pk: entrant for entrant in event.entrants.all()}
    fixed = {pk: entrant.fixed_table for pk, entrant in entrants.items() if entrant.fixed_table}
    pools = dict(plan.field)
    shakes = random.Random(draw.seed)
    rounds = Round.objects.bulk_create(
        new_round(stage, draw.first_round + offset, draw=draw) for offset in range(len(plan.seatings))
    )
    seated: list[tuple[Match, Sequence[int]]] = []
    for round_, seating in zip(rounds, plan.seatings, strict=True):
        places = place_tables(
            seating, table_count=event.table_count, fixed=fixed, first_table=stage.first_table
        )
        for table, (number, turn) in zip(seating.tables, places, strict=True):
            shaker = shakes.randrange(sum(len(entrants[pk].lineup) for pk in table))
            match = Match(round=round_, table=number, turn=turn, pool=pools[table[0]], first_shaker=shaker)
            seated.append((match, table))
        seated += [(Match(round=round_, pool=pools[pk], outcome=Outcome.BYE), (pk,)) for pk in seating.out]
    store_matches(
        [(match, [entrants[pk] for pk in table]) for match, table in seated], alone=event.rules.is_draw_game
    )


def new_round(stage: Stage, number: int, *, draw: Draw | None = None) -> Round:
    by_round = stage.best_of_by_round
    best_of = by_round[number - 1] if number <= len(by_round) else stage.best_of
    days = stage.days_between_rounds
    date = stage.event.date + datetime.timedelta(days=days * (number - 1)) if days else None
    return Round(stage=stage, draw=draw, number=number, best_of=best_of, date=date)


def store_matches(tables: Sequence[tuple[Match, Sequence[Entrant]]], *, alone: bool) -> None:
    """Each match with its entrants clockwise from North. With `alone`, every seat is its own side."""
    Match.objects.bulk_create(match for match, _ in tables)
    sides: list[Side] = []
    seats: list[Seat] = []
    for match, entrants in tables:
        count = len(entrants) if alone else min(len(entrants), 2)
        own = [Side(match=match, index=index) for index in range(count)]
        sides += own
        for position, entrant in enumerate(entrants):
            seats += seats_for(own[position % count], entrant, position)
    Side.objects.bulk_create(sides)
    Seat.objects.bulk_create(seats)


def seats_for(side: Side, entrant: Entrant, position: int) -> list[Seat]:
    """One seat for a person. A team also takes the seat across the table."""
    return [
        Seat(side=side, position=position + 2 * across, entrant_id=entrant.pk, player_id=player)
        for across, player in enumerate(entrant.lineup)
    ]


def seatings_of(rounds: Iterable[RoundCard]) -> list[Seating]:
    return [
        Seating(
            tuple(card.entrants for card in round_.tables if card.seated),
            tuple(entrant for card in round_.byes for entrant in card.entrants),
        )
        for round_ in rounds
    ]


def describe_draw(draw: Draw, seatings: Sequence[Seating]) -> list[str]:
    """How good the stage would be with these rounds after the ones that stay."""
    event = draw.stage.event
    kept = draw.stage.rounds.filter(status=Round.Status.PUBLISHED, number__lt=draw.first_round)
    names: Mapping[int, str] = entrant_names(event)
    partners = not event.of_teams and not event.rules.is_draw_game
    return describe([*seatings_of(round_cards(kept)), *seatings], names.__getitem__, partners=partners)
