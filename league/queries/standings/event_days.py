"""What each team or person did on each day of one event, and where they finished. Seasons add these up."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

from django.db.models import QuerySet

from league.models import Entrant, Event, Match, Outcome, Round, Season, Seat, Stage
from league.models.entrants import entrant_name
from league.queries.prepared import prepared
from league.queries.rounds.fixtures import Fixture, count_results, fixtures, held_back, rounds_reached
from league.queries.shelves import editions_of, shelved
from league.queries.standings.event import standings_of
from league.queries.standings.places import finishes_in, overall_places
from league.queries.standings.tables import Standings
from league.ranking.records import Ledger, Result
from league.ranking.seasons import Tally

# By match and entrant: that entrant where teams are ranked, or else the people who sat there.
_Members = Mapping[tuple[int, int], Mapping[int, None]]


class EventDay(NamedTuple):
    """Its members are entrants where teams are ranked, and otherwise players."""

    by_match: dict[int, Tally]
    by_game: dict[int, Tally]
    came: dict[tuple[int, int], int]  # How many matches each member played for each entrant.


class EnteredTeam(NamedTuple):
    id: int
    pair: frozenset[int | None]  # Its players, if it goes by their names.
    name: str


@dataclass
class EventDays:
    unit: str  # What it is scored in.
    days: dict[datetime.date, EventDay] = field(default_factory=dict)  # Those that play has reached.
    stages: list[int] = field(default_factory=list)
    teams: dict[int, EnteredTeam] = field(default_factory=dict)  # By entrant.
    longer_on: set[datetime.date] = field(default_factory=set)  # When it has matches of several games.


class EventPlaces(NamedTuple):
    places: dict[int, int]  # By entrant. Empty until it is over.
    size: int  # How many entrants played a game.


def event_days(season: Season, events: Sequence[Event]) -> dict[int, EventDays]:
    """Return each event's days as a season counts them. Games count as they do in the event's standings."""
    by_id = {event.pk: event for event in events}
    name = f"days-{season.ranks}-{season.leaves_out_playoffs}"
    return shelved(name, editions_of(events), lambda ids: _count_days(season, {pk: by_id[pk] for pk in ids}))


def event_places(season: Season, events: Sequence[Event]) -> dict[int, EventPlaces]:
    """Return the places in each event, or in those of its stages that the season counts."""

    def count(ids: list[int]) -> dict[int, EventPlaces]:
        stages: defaultdict[int, list[Stage]] = defaultdict(list)
        for stage in {one.stage_id: one.stage for one in _counted_rounds(season, ids)}.values():
            stages[stage.event_id].append(stage)
        found = dict.fromkeys(ids, EventPlaces({}, 0))  # One may have been deleted meanwhile.
        behind = list(Event.objects.filter(pk__in=ids).select_related("stored_standings"))
        for event, built in standings_of(behind).items():
            played = {row.entrant for one in built.tables for row in one.rows if row.entrant not in one.idle}
            found[event.pk] = EventPlaces(_places(season, built, stages[event.pk]), len(played))
        return found

    return shelved(f"places-{season.leaves_out_playoffs}", editions_of(events), count)


def _counted_rounds(season: Season, events: list[int]) -> list[Round]:
    """Return the rounds that a season counts, with their stages, in the order of those."""
    return [one for one in _rounds(events) if not (season.leaves_out_playoffs and one.stage.source_id)]


@prepared
def _rounds(events: list[int]) -> QuerySet[Round]:
    rounds = Round.objects.published().filter(stage__event__in=events)
    return rounds.select_related("stage").order_by("stage__number")


def _count_days(season: Season, events: Mapping[int, Event]) -> dict[int, EventDays]:
    found = {
        pk: EventDays("pips" if one.rules.is_draw_game else one.rules.unit) for pk, one in events.items()
    }
    stages: dict[int, Stage] = {}
    dates: dict[tuple[int, int], datetime.date] = {}
    rounds = _counted_rounds(season, list(events))
    for round_ in rounds:
        stage = stages.setdefault(round_.stage_id, round_.stage)
        stage.event = events[stage.event_id]
        dates[stage.pk, round_.number] = date = round_.date or stage.event.date
        if round_.best_of > 1:
            found[stage.event_id].longer_on.add(date)
    ids = [round_.pk for round_ in rounds]
    members = _members(ids, of_teams=season.of_teams)
    if season.of_teams:
        _add_teams(found)
    matches: defaultdict[int, list[Fixture]] = defaultdict(list)
    for match in fixtures(Match.objects.filter(round__in=ids)):
        matches[match.stage].append(match)

    results: defaultdict[tuple[int, datetime.date], list[Result[int]]] = defaultdict(list)
    came: defaultdict[tuple[int, datetime.date], Counter[tuple[int, int]]] = defaultdict(Counter)
    for pk, played in matches.items():
        stage = stages[pk]
        found[stage.event_id].stages.append(pk)
        for counted in count_results(stage, played, partial(_as_members, members=members)):
            results[stage.event_id, dates[pk, counted.round]].append(counted.result)
        for match in _come_to(stage, played):
            for entrant in _present(match):
                for member in members[match.id, entrant]:
                    came[stage.event_id, dates[pk, match.round]][member, entrant] += 1
    for pk, date in sorted({*results, *came}):
        found[pk].days[date] = _day(results[pk, date], came[pk, date], events[pk].cap)
    return found


def _day(results: Sequence[Result[int]], came: Counter[tuple[int, int]], cap: int | None) -> EventDay:
    present, by_match, by_game = {member for member, _ in came}, {}, {}
    tally = cache(Tally)  # Many are alike, and ten years keep them all.
    for member, one in Ledger(results, cap).records.items():
        rest = one.scored, one.conceded, int(member in present)
        by_match[member] = tally(one.played, one.wins, one.draws, *rest)
        by_game[member] = tally(one.games, one.game_wins, one.game_draws, *rest)
    return EventDay(by_match, by_match if by_game == by_match else by_game, dict(came))


def _add_teams(found: Mapping[int, EventDays]) -> None:
    rows = Entrant.objects.filter(event__in=list(found), team__isnull=False).values_list(
        "event", "pk", "team", "team__named_for_players", entrant_name(), "first_player", "second_player"
    )
    for event, pk, team, by_pair, name, *pair in rows:
        found[event].teams[pk] = EnteredTeam(team, frozenset(pair if by_pair else ()), name)


def _members(rounds: list[int], *, of_teams: bool) -> _Members:
    members: defaultdict[tuple[int, int], dict[int, None]] = defaultdict(dict)
    for match, entrant, team, player in _seats(rounds):
        if (team if of_teams else player) is not None:
            members[match, entrant][entrant if of_teams else player] = None
    return members


@prepared
def _seats(rounds: list[int]) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(side__match__round__in=rounds).order_by()
    return seats.values_list("side__match", "entrant", "entrant__team", "player")


def _as_members(match: Fixture, members: _Members) -> Fixture:
    sides = (tuple(one for entrant in side for one in members[match.id, entrant]) for side in match.sides)
    return match._replace(sides=tuple(sides))


def _come_to(stage: Stage, matches: Sequence[Fixture]) -> list[Fixture]:
    """Leave out the forfeits that nobody has come to yet: by the date in a league, and otherwise by play."""
    if stage.event.is_league:
        held = held_back(stage, matches)
        return [match for match in matches if match.id not in held]
    reached = rounds_reached(matches)
    return [match for match in matches if match.round in reached]


def _present(match: Fixture) -> Sequence[int]:
    """The entrants who came to a match. A bye, or a loss by forfeit, is no sign of coming."""
    if not match.decided or match.outcome == Outcome.VOID:
        return ()
    if match.results:
        return match.entrants
    return match.sides[match.winner] if match.outcome == Outcome.FORFEIT and match.winner is not None else ()


def _places(season: Season, built: Standings, stages: Sequence[Stage]) -> dict[int, int]:
    if not season.leaves_out_playoffs:
        return {row.entrant: row.place for row in built.rows} if built.finished else {}
    if not all(built.is_over(stage.pk) for stage in stages):
        return {}
    finishes = finishes_in(table for stage in stages for table in built.of(stage.pk))
    return {row.entrant: len(built.rows) for row in built.rows} | overall_places(stages, finishes)
