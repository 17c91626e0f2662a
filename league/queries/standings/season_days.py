"""The days of some events, put together as a season or a leader board counts them."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from league.models import (
    Adjustment,
    Event,
    OutsideEvent,
    OutsidePlacing,
    Player,
    Round,
    Season,
    SeasonEvent,
)
from league.models.stages import RoundQuerySet
from league.queries.prepared import prepared
from league.queries.standings.adjustments import adjustments_in
from league.queries.standings.counting import counts_matches
from league.queries.standings.event_days import EnteredTeam, EventDay, EventDays, event_days, event_places
from league.ranking.seasons import Method, Tally, points_for_place
from scoring.words import listed


class SeasonDay(NamedTuple):
    """A date, with whatever was played on it. A match that was moved stays in its round's day."""

    date: datetime.date
    event: str  # The slug of its last event, or empty if that was held elsewhere.
    name: str


class Span(NamedTuple):
    since: datetime.date = datetime.date.min
    until: datetime.date = datetime.date.max

    def has(self, date: datetime.date) -> bool:
        return self.since <= date <= self.until


class Member(NamedTuple):
    """A person or a team in a season's table."""

    id: int
    name: str
    has_page: bool  # Somebody who was placed only elsewhere has none.


@dataclass
class Days:
    """What a season counts. Tallies are by the keys of `members`."""

    tallies: dict[SeasonDay, dict[int, Tally]] = field(default_factory=dict)
    members: dict[int, Member] = field(default_factory=dict)
    scored_in: str = "marks"  # The scores of an event that is scored in anything else are left out.
    mixes_units: bool = False
    has_unscored: bool = False  # Some event kept only who won.
    adjustments: list[Adjustment] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # On events that count more, less or not yet.
    longer: list[Event] = field(default_factory=list)  # Those with matches of several games.

    @property
    def scores_alike(self) -> bool:
        return not (self.mixes_units or self.has_unscored)


class _Roll:
    """The members' keys. A team that goes by its players' names is another member with another pair."""

    def __init__(self, *, of_teams: bool) -> None:
        self.of_teams = of_teams
        self.members: dict[int, Member] = {}
        self._teams: dict[tuple[int, frozenset[int | None]], int] = {}
        self._entrants: dict[int, int] = {}

    def enter(self, teams: Mapping[int, EnteredTeam]) -> None:
        self._entrants |= {entrant: self.team(*team) for entrant, team in teams.items()}

    def key(self, member: int) -> int:
        """Return the key of a member of one event's day."""
        return self._entrants[member] if self.of_teams else member

    def keyed(self, tallies: Mapping[int, Tally]) -> dict[int, Tally]:
        return {self.key(one): tally for one, tally in tallies.items()} if self.of_teams else dict(tallies)

    def name_people(self, keys: Collection[int]) -> None:
        if not self.of_teams:
            named = Player.objects.filter(pk__in=keys).values_list("pk", "public_name")
            self.members |= {pk: Member(pk, name, True) for pk, name in named}

    def team(self, team: int, pair: Iterable[int | None], name: str, *, has_page: bool = True) -> int:
        """Return a team's key. It goes by the last name that it is given here."""
        key = self._teams.setdefault((team, frozenset(pair)), len(self._teams) + 1)
        if has_page or key not in self.members:
            self.members[key] = Member(team, name, has_page)
        return key

    def placed(self, placing: OutsidePlacing) -> list[int]:
        players = placing.players
        if not self.of_teams:
            for one in players:
                self.members.setdefault(one.pk, Member(one.pk, one.public_name, has_page=False))
            return [one.pk for one in players]
        if not (team := placing.team):
            return []
        pair = [one.pk for one in players] if team.named_for_players else []
        return [self.team(team.pk, pair, placing.name, has_page=False)]


class _Day(NamedTuple):
    event: Event
    date: datetime.date
    counted: EventDay
    adjusted: Counter[int]


_Counted = tuple[SeasonDay, dict[int, Tally]]


def rounds_in(span: Span) -> RoundQuerySet:
    return Round.objects.published().alias(on=Coalesce("date", "stage__event__date")).filter(on__range=span)


def season_days(season: Season, events: Sequence[Event], span: Span) -> Days:
    """Return the days that play has reached, in order."""
    counted, roll = event_days(season, events), _Roll(of_teams=season.of_teams)
    # A team goes by its name in the latest of these events.
    for event in sorted(events, key=lambda one: (one.date, one.pk)):
        roll.enter(counted[event.pk].teams)
    played = [_Day(one, *day, Counter()) for one in events for day in counted[one.pk].days.items()]
    played.sort(key=lambda day: (day.date, day.event.time or datetime.time.min, day.event.pk))
    days = [day for day in played if span.has(day.date)]
    units = Counter(counted[day.event.pk].unit for day in days if not day.event.winners_only)
    scored_in = "marks" if "marks" in units else max(units, key=units.__getitem__, default="marks")
    found = Days(
        members=roll.members,
        scored_in=scored_in,
        mixes_units=len(units) > 1,
        has_unscored=units.total() < len(days),
        longer=[one for one in events if any(span.has(date) for date in counted[one.pk].longer_on)],
    )
    alike = {pk: one for pk, one in counted.items() if one.unit == scored_in}
    found.adjustments = _adjust(alike.values(), played, span, of_teams=season.of_teams)
    tallied = [(day, roll.keyed(_tallies(season, day, alike=day.event.pk in alike))) for day in days]
    roll.name_people({member for _, tallies in tallied for member in tallies})
    if season.method == Method.PLACES:
        whole = [*_held_elsewhere(season, roll, found), *_whole_events(season, tallied, roll, found)]
    else:
        whole = [(SeasonDay(day.date, day.event.slug, day.event.name), tallies) for day, tallies in tallied]
    found.tallies = _by_date(whole)
    return found


def outside_placings(season: Season) -> QuerySet[OutsidePlacing]:
    """Return the placings from elsewhere that count in a season, which only one by places has."""
    if season.method != Method.PLACES:
        return OutsidePlacing.objects.none()
    placings = OutsidePlacing.objects.filter(event__season=season)
    return placings.select_related("event", "team", "first_player", "second_player")


def _adjust(
    events: Iterable[EventDays], days: Sequence[_Day], span: Span, *, of_teams: bool
) -> list[Adjustment]:
    """Put each adjustment on its event's last day before it was made. Return those that fall in the span."""
    found, stages = [], [stage for event in events for stage in event.stages]
    if not stages:
        return []
    for one in _standing_adjustments(stages):
        if not (own := [day for day in days if day.event.pk == one.stage.event_id]):
            continue
        made_on = timezone.localdate(one.made_at)
        day = next((day for day in reversed(own) if day.date <= made_on), own[0])
        # It goes to an entrant's own players, who may not have sat yet.
        whose = [one.entrant.team_id and one.entrant_id] if of_teams else one.entrant.lineup
        day.adjusted.update(dict.fromkeys(filter(None, whose), one.points))
        if span.has(day.date):
            found.append(one)
    return found


@prepared
def _standing_adjustments(stages: list[int]) -> QuerySet[Adjustment]:
    standing = {"entrant__stage_entries__stage": F("stage"), "entrant__stage_entries__voided": False}
    return adjustments_in(stages).filter(**standing).select_related("stage__event")


def _by_date(counted: Iterable[_Counted]) -> dict[SeasonDay, dict[int, Tally]]:
    """Make one day of all that was played on one date."""
    dates: defaultdict[datetime.date, list[_Counted]] = defaultdict(list)
    for day, tallies in counted:
        dates[day.date].append((day, tallies))
    merged = {}
    for _, its in sorted(dates.items()):
        (last, whole), earlier = its[-1], its[:-1]
        for member, tally in (pair for _, tallies in earlier for pair in tallies.items()):
            own = whole.get(member, Tally())
            whole[member] = own.plus(tally)._replace(attended=max(own.attended, tally.attended))
        merged[last._replace(name=listed(list(dict.fromkeys(day.name for day, _ in its)), "and"))] = whole
    return merged


def _tallies(season: Season, day: _Day, *, alike: bool) -> Mapping[int, Tally]:
    """Return a day's tallies. Unless it is scored `alike` with the rest, they have no scores."""
    by_match, by_game, _ = day.counted
    tallies = by_match if by_match is by_game or counts_matches(season, day.event) else by_game
    if not alike:
        return {member: tally._replace(scored=0, conceded=0) for member, tally in tallies.items()}
    return tallies | {
        member: tallies.get(member, Tally()).plus(Tally(scored=points, adjusted=points))
        for member, points in day.adjusted.items()
    }


# --- Points for places


def _whole_events(
    season: Season, days: Sequence[tuple[_Day, dict[int, Tally]]], roll: _Roll, found: Days
) -> Iterator[_Counted]:
    """Merge each league into one day, dated by its last, since an event gives its places once."""
    weights = dict(SeasonEvent.objects.filter(season=season).values_list("event", "weight"))
    by_event: dict[Event, list[tuple[_Day, dict[int, Tally]]]] = {}
    for day, own in days:
        by_event[day.event] = [*by_event.pop(day.event, ()), (day, own)]
    finishes = event_places(season, list(by_event))
    for event, its in by_event.items():
        tallies: defaultdict[int, Tally] = defaultdict(Tally)
        played_for: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for day, own in its:
            for member, tally in own.items():
                tallies[member] = tallies[member].plus(tally)
            for (member, entrant), matches in day.counted.came.items():
                played_for[roll.key(member)][entrant] += matches
        places, size = finishes[event.pk]
        if places:
            times = _times(season, event.name, weights.get(event.pk, 1), size, found)
            points = {
                place: times * points_for_place(season.place_points, place, sharing)
                for place, sharing in Counter(places.values()).items()
            }
            for member, entrants in played_for.items():
                # One who sat in for two entrants goes with the one played for most.
                _, place = min((-matches, places[entrant]) for entrant, matches in entrants.items())
                tallies[member] = tallies[member]._replace(place_points=points[place])
        else:
            found.notes.append(f"{event} is not finished, so its places give no points yet.")
        yield SeasonDay(its[-1][0].date, event.slug, event.name), dict(tallies)


def _held_elsewhere(season: Season, roll: _Roll, found: Days) -> Iterator[_Counted]:
    by_event: defaultdict[OutsideEvent, list[OutsidePlacing]] = defaultdict(list)
    for placing in outside_placings(season):
        by_event[placing.event].append(placing)
    for event, placings in by_event.items():
        times = _times(season, event.name, event.weight, event.size or len(placings), found)
        sharing = Counter(one.place for one in placings)
        tallies = {
            member: Tally(
                attended=1,
                place_points=times * points_for_place(season.place_points, one.place, sharing[one.place]),
            )
            # After a merge somebody may be there twice, and keeps the better place.
            for one in reversed(placings)
            for member in roll.placed(one)
        }
        yield SeasonDay(event.date, "", event.name), tallies


def _times(season: Season, name: str, weight: Decimal | int, size: int, found: Days) -> Fraction:
    """Return what an event's points are multiplied by, for its level and its size, and note that."""
    times = Fraction(weight) * (Fraction(size, season.usual_size) if season.usual_size else 1)
    if times != 1:
        field_ = f", with {size} in it," if season.usual_size else ""
        found.notes.append(f"{name}{field_} counts ×{float(times):.4g}.")
    return times
