"""A club that grows both ways: size 40 has events of 160 teams, and 800 past events over eleven years."""

import datetime
from random import Random
from typing import Any, NamedTuple

from django.db import transaction

from benchmarks import seasons
from league.caller import Caller
from league.demo.play import play_round
from league.management.storage import prepare_data_dir, prepare_database
from league.models import Account, Club, Event, Format, Role, Stage, Team
from league.queries.rounds.cards import event_rounds
from league.services.events.attendance import take_attendance
from league.services.events.events import create_event
from league.services.events.stages import add_stage
from league.services.live.captains import captains_of
from league.services.rounds.draws import publish_draw, request_draw
from league.services.rounds.match_scores import enter_scores
from league.services.standings.ratings import ensure_ratings
from league.services.standings.storing import store_standings
from tests.site.sized_club import TEAMS, add_club

_NIGHTS, _REGULAR_TEAMS, _SWISS_ROUNDS, _WEEKS = 15, 23, 4, 9


class Sample(NamedTuple):
    size: int
    director: Account
    events: dict[str, dict[str, Any]]  # The values that lead each route to an event, as `add_club` gives.


def build(size: int) -> Sample:
    """Return the tests' sized club, with years of nights before it and two long events under way."""
    prepare_data_dir()
    prepare_database()
    account = Account.objects.create(username="Director", role=Role.DIRECTOR)
    by, chance = Caller(account), Random(size)
    with transaction.atomic():
        seasons.fill(_NIGHTS * size, _REGULAR_TEAMS, seed=size)
    events = add_club(by, size)
    teams = list(Team.objects.order_by("pk")[: TEAMS * size])  # The regulars are among them.
    regular = {"player_id": 1, "team_id": 1, "season": "year-9"}
    events = {"championship": events["finished"] | regular | _championship(by, teams, chance), **events}
    events["league"] |= _league(by, teams, chance)
    for event in Event.objects.all():
        store_standings(event, builder="web")  # As housekeeping would have.
    ensure_ratings()
    return Sample(size, account, events)


def _championship(by: Caller, teams: list[Team], chance: Random) -> dict[str, Any]:
    """Play a Swiss hand by hand, and then two matches a team of a double elimination."""
    swiss = _begin(by, teams, Event.Kind.TOURNAMENT, 0, format=Format.SWISS, round_count=_SWISS_ROUNDS)
    bracket = add_stage(by, swiss.event, format=Format.DOUBLE_ELIMINATION, source=swiss, to_place=len(teams))
    for _ in range(_SWISS_ROUNDS):
        publish_draw(by, request_draw(by, swiss, seed=chance.randrange(1000)))
        with transaction.atomic():
            play_round(by, event_rounds(Event.objects.get(pk=swiss.event_id))[-1], chance)
    return _play(by, bracket, 2, chance)


def _league(by: Caller, teams: list[Team], chance: Random) -> dict[str, Any]:
    weekly = {"at_homes": True, "days_between_rounds": 7, "round_count": _WEEKS + 3}
    stage = _begin(by, teams, Event.Kind.LEAGUE, _WEEKS, **weekly)
    values = _play(by, stage, _WEEKS, chance)
    tokens = {one.entrant_id: one.token for one in captains_of(by, stage.event)}
    return values | {"captain_token": tokens[values["entrant_id"]]}


def _begin(by: Caller, teams: list[Team], kind: str, weeks_ago: int, **stage: Any) -> Stage:
    date = Club.load().today() - datetime.timedelta(weeks=weeks_ago)
    event = create_event(by, name=f"Long {kind}", kind=kind, date=date, published=True, stages=[stage])
    take_attendance(by, event, came=teams)
    return event.stages.get()


def _play(by: Caller, stage: Stage, turns: int, chance: Random) -> dict[str, Any]:
    """Draw a stage and score its first rounds. Return the values that lead to the last match scored."""
    publish_draw(by, request_draw(by, stage, seed=chance.randrange(1000)))
    for _ in range(turns):
        rounds = event_rounds(Event.objects.get(pk=stage.event_id))
        cards = next(due for round_ in rounds if (due := [one for one in round_.tables if one.due]))
        with transaction.atomic():
            for card in cards:
                enter_scores(by, card.match, scores=f"7-{chance.randrange(7)}", first=chance.randrange(2))
    return {
        "slug": stage.event.slug,
        "stage_id": stage.pk,
        "round_id": card.match.round_id,
        "match_id": card.match.pk,
        "entrant_id": card.entrants[0],
    }
