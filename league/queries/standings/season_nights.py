"""What each team or person did on each night of some events."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from django.db.models import QuerySet

from league.models import Event, Match, Outcome, Round, Season, Seat, Stage
from league.queries.rounds.fixtures import Fixture, count_results, fixtures
from league.queries.standings.event import standings
from league.ranking.records import Ledger, Result
from league.ranking.seasons import Method, Tally, points_for_place


class SeasonNight(NamedTuple):
    """An event, or one date of a league. A match that was moved stays in its round's night."""

    date: datetime.date
    event: str  # The event's slug.
    name: str


class _Gathered:
    def __init__(self) -> None:
        self.results: list[Result[int]] = []
        # For each who came, how many matches they played for each entrant.
        self.came: defaultdict[int, Counter[int]] = defaultdict(Counter)


# By match and entrant: the team, or the people who sat there.
_Members = Mapping[tuple[int, int], Mapping[int, None]]


def season_nights(season: Season, events: Sequence[Event]) -> dict[SeasonNight, dict[int, Tally]]:
    """The nights that have a result, in order. Games count as they do in their event's standings."""
    by_id = {event.pk: event for event in events}
    rounds = Round.objects.published().filter(stage__event__in=by_id)
    members = _members(Seat.objects.filter(side__match__round__in=rounds), of_teams=season.of_teams)
    matches: defaultdict[int, list[Fixture]] = defaultdict(list)
    for match in fixtures(Match.objects.filter(round__in=rounds)):
        matches[match.stage].append(match)
    dates = {(stage, number): date for stage, number, date in rounds.values_list("stage", "number", "date")}

    gathered: defaultdict[tuple[Event, datetime.date], _Gathered] = defaultdict(_Gathered)
    for stage in Stage.objects.filter(event__in=by_id):
        event = by_id[stage.event_id]
        stage.event, played = event, matches[stage.pk]
        for counted in count_results(stage, played, partial(_as_members, members=members)):
            gathered[event, dates[stage.pk, counted.round] or event.date].results.append(counted.result)
        for match in played:
            for entrant in _present(match):
                for member in members[match.id, entrant]:
                    gathered[event, dates[stage.pk, match.round] or event.date].came[member][entrant] += 1

    nights = [(event, date, one) for (event, date), one in gathered.items() if one.came]
    nights.sort(key=lambda night: (night[1], night[0].time or datetime.time.min, night[0].pk))
    if season.method == Method.PLACES:
        return _whole_events(season, nights)
    return {SeasonNight(date, event.slug, event.name): _tallies(event, one) for event, date, one in nights}


def _members(seats: QuerySet[Seat], *, of_teams: bool) -> _Members:
    members: defaultdict[tuple[int, int], dict[int, None]] = defaultdict(dict)
    rows = seats.order_by().values_list("side__match", "entrant", "entrant__team" if of_teams else "player")
    for match, entrant, member in rows:
        if member is not None:
            members[match, entrant][member] = None
    return members


def _as_members(match: Fixture, members: _Members) -> Fixture:
    sides = (tuple(one for entrant in side for one in members[match.id, entrant]) for side in match.sides)
    return match._replace(sides=tuple(sides))


def _present(match: Fixture) -> Sequence[int]:
    """The entrants who came to a match. A bye, or a loss by forfeit, is no sign of coming."""
    if not match.decided or match.outcome == Outcome.VOID:
        return ()
    if match.results:
        return match.entrants
    return match.sides[match.winner] if match.outcome == Outcome.FORFEIT and match.winner is not None else ()


def _tallies(event: Event, night: _Gathered) -> dict[int, Tally]:
    return {
        member: Tally(
            one.games, one.game_wins, one.game_draws, one.scored, one.conceded, int(member in night.came)
        )
        for member, one in Ledger(night.results, event.cap).records.items()
    }


def _whole_events(
    season: Season, nights: Sequence[tuple[Event, datetime.date, _Gathered]]
) -> dict[SeasonNight, dict[int, Tally]]:
    """Merge each league into one night, dated by its last, since an event gives its places once."""
    by_event: dict[Event, list[tuple[datetime.date, _Gathered]]] = {}
    for event, date, night in nights:
        by_event[event] = [*by_event.pop(event, ()), (date, night)]
    return {
        SeasonNight(its[-1][0], event.slug, event.name): _placed(season, event, [night for _, night in its])
        for event, its in by_event.items()
    }


def _placed(season: Season, event: Event, nights: Sequence[_Gathered]) -> dict[int, Tally]:
    """Give members their places. One who sat in for two entrants goes with the one played for most."""
    tallies: defaultdict[int, Tally] = defaultdict(Tally)
    played_for: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for night in nights:
        for member, tally in _tallies(event, night).items():
            tallies[member] = tallies[member].plus(tally)
        for member, entrants in night.came.items():
            played_for[member].update(entrants)
    places = {row.entrant: row.place for row in standings(event).rows}
    sharing = Counter(places.values())
    for member, entrants in played_for.items():
        _, place = min((-matches, places[entrant]) for entrant, matches in entrants.items())
        points = points_for_place(season.place_points, place, sharing[place])
        tallies[member] = tallies[member]._replace(place_points=points)
    return dict(tallies)
