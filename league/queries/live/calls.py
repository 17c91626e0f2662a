"""Who is called and since when, who waits for what and how long, and when play should end."""

import datetime
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone
from django.utils.dateformat import format as format_date

from league.models import Club, Event, Match, Outcome, Stage
from league.models.matches import IS_BYE
from league.pairing.calling import Playing, forecast, slowest_of
from league.queries.edition_cache import cached, once_an_edition
from league.queries.prepared import prepared
from league.queries.rounds.call_queue import EXPECTED_GAMES, CallQueue, Queued, last_day_called, read_queue
from league.queries.rounds.cards import MatchCard
from league.queries.rounds.lengths import MINUTES_PER_GAME
from league.queries.rounds.open_rounds import open_rounds
from league.queries.visibility import published_matches
from scoring.words import listed

USUAL_LATE_MINUTES = 5
MINUTE = datetime.timedelta(minutes=1)
# Games that ended within this long are today's, and an end that is further off is not forecast.
ONE_DAY = datetime.timedelta(hours=16)
# Outside these, a result was typed ahead or long afterward, and says nothing of how long games take.
_LIKELY_MINUTES = (5, 120)
# The usual length counts as this many games, so that the first result does not set the forecast alone.
_USUAL_WEIGHT = 2
_MATCHES_TIMED = 64  # Enough to know the mean length within about a minute.
# A table that keeps score on paper is never seen to begin, so after this long it is taken to have.
_OVERDUE_FOR = 10 * MINUTE


@dataclass(frozen=True, slots=True)
class Call:
    card: MatchCard
    words: str  # Such as "Called at 2:05 p.m."
    overdue: bool  # The time to answer it has just passed.


@dataclass(frozen=True, slots=True)
class Wait:
    card: MatchCard
    waits_for: str  # To follow "Waiting for".
    minutes: int | None  # To the nearest five. None where that cannot be told.

    @property
    def how_long(self) -> str:
        if self.minutes is None:
            return ""
        if self.minutes < 90:
            return f"about {self.minutes} minutes"
        return f"about {round(self.minutes / 30) / 2:g} hours"

    @property
    def words(self) -> str:
        return f"Waiting for {self.waits_for}{': ' if self.how_long else ''}{self.how_long}."


@dataclass(frozen=True, slots=True)
class Calls:
    """By match id: calls in the order of their tables, and waits with the next to be called first."""

    called: Mapping[int, Call] = field(default_factory=dict)
    waiting: Mapping[int, Wait] = field(default_factory=dict)
    ends_at: datetime.datetime | None = None

    def words(self, match_id: int) -> str:
        """Return how a match stands with its call, or nothing if it is not one that is called."""
        found = self.called.get(match_id) or self.waiting.get(match_id)
        return found.words if found else ""


@dataclass(frozen=True, slots=True)
class Ending:
    at: datetime.datetime
    words: str


def room_calls(event: Event) -> Calls:
    """Return an event's calls as of this minute. One that calls no match costs no query of its own."""
    if not _cards(event):
        return Calls()
    now = timezone.now()
    return cached((room_calls, event.pk), (event.edition, f"{now:%j%H%M}"), lambda: _calls(event, now))


def call_lines(event: Event, match_id: int, entrants: Collection[int]) -> list[str]:
    """Say how a match stands with its call, or once it is over, how each of its entrants does."""
    calls = room_calls(event)
    if words := calls.words(match_id):
        return [words]
    lines: dict[int, str] = {}
    in_order: list[Call | Wait] = [*calls.called.values(), *calls.waiting.values()]
    for one in in_order:
        where = f"Go to table {one.card.match.table}." if isinstance(one, Call) else one.words
        for side in one.card.sides:
            if side.seats and side.seats[0].entrant in entrants:
                lines.setdefault(side.seats[0].entrant, f"{side.name}: {where}")
    return list(lines.values())


def late_after(event: Event) -> datetime.timedelta:
    """Return how long a side has to answer a call."""
    return (event.late_minutes or USUAL_LATE_MINUTES) * MINUTE


def expected_end(event: Event) -> Ending | None:
    """Return when what is being played today should end. A day that goes on while people stay has no end."""
    if event.open_ended or not open_rounds(event):
        return None
    now, calls = timezone.now(), room_calls(event)
    ends = [max(now, began + first) + rest for began, first, rest in _rounds_left(event)]
    if calls.called or calls.waiting:
        if calls.ends_at is None:
            return None
        ends.append(calls.ends_at)
    if not ends or max(ends) > now + ONE_DAY:
        return None
    end = max(ends)
    zone, what = _ending_words(event)
    rounded = end + (-end.minute % 5) * MINUTE
    return Ending(end, f"{what} should end about {_time(rounded, zone)}")


@once_an_edition
def game_minutes(event: Event) -> float:
    """Return how long a game is taking today, from its call to its result, by the latest matches."""
    since = timezone.now() - ONE_DAY
    each = (
        (end - call) / MINUTE / len(results)
        for call, end, results in _last_ended(event.pk)
        if end >= since and results
    )
    least, most = _LIKELY_MINUTES
    lengths = [minutes for minutes in each if least <= minutes <= most]
    return (sum(lengths) + _USUAL_WEIGHT * MINUTES_PER_GAME) / (len(lengths) + _USUAL_WEIGHT)


@prepared
def _last_ended(event: int) -> QuerySet[Match, Any]:
    ended = published_matches(event).filter(
        outcome__in=(Outcome.PLAYED, Outcome.TIME_CALLED), called_at__isnull=False, ended_at__isnull=False
    )
    return ended.order_by("-ended_at", "-id").values_list("called_at", "ended_at", "results")[:_MATCHES_TIMED]


@once_an_edition
def _cards(event: Event) -> dict[int, MatchCard]:
    cards = (card for round_ in open_rounds(event) for card in round_.missing)
    return {card.match.pk: card for card in cards if card.match.on_call}


def _calls(event: Event, now: datetime.datetime) -> Calls:
    if not (queue := read_queue(event)):
        return Calls()
    cards, zone = _cards(event), Club.load().zone
    last_day = last_day_called(event, [one.day for one in queue.waiting])
    playing = [Playing(one, one.table or 0, (now - (one.called_at or now)) / MINUTE) for one in queue.called]
    starts, end = forecast(
        playing, [one for one in queue.waiting if one.day <= last_day], game_minutes(event)
    )

    called = {}
    for card in sorted(cards.values(), key=lambda card: card.match.table or 0):
        if card.match.is_called and (since := card.match.called_at):
            day = "" if abs(now - since) < ONE_DAY else format_date(since.astimezone(zone), "l, ")
            late = since + late_after(event)
            words = f"Called {'for' if since > now else 'at' if not day else 'on'} {day}{_time(since, zone)}"
            called[card.match.pk] = Call(card, words, late <= now < late + _OVERDUE_FOR)
    waiting = {}
    for one in sorted(queue.waiting, key=lambda one: (one.held, starts.get(one.id, float("inf")))):
        if (its := cards.get(one.id)) and its.entrants and not (one.walkover or one.id in called):
            start = None if one.held else starts.get(one.id)
            minutes = None if start is None or start * MINUTE > ONE_DAY else max(5, 5 * round(start / 5))
            waiting[one.id] = Wait(its, _waits_for(one, its, queue, last_day), minutes)
    return Calls(called, waiting, None if end is None or not playing else now + end * MINUTE)


def _waits_for(match: Queued, card: MatchCard, queue: CallQueue, last_day: datetime.date) -> str:
    if match.held:
        return "the director, who is holding this match"
    if match.day > last_day:
        return format_date(match.day, "l, F j")
    if not match.seated:
        tables = {one.id: f" (table {one.table})" for one in queue.called if one.id in match.after}
        tables |= dict.fromkeys(queue.handed_in, " (its score is being checked)")
        sources = zip(card.sides, match.feeders, strict=False)
        awaited = [
            f"the {side.awaiting.lower()}{tables.get(feeder, '')}" for side, feeder in sources if feeder
        ]
        return listed(awaited, "and") if awaited else "an opponent"
    if elsewhere := [str(one.table) for one in queue.called if not one.people.isdisjoint(match.people)]:
        return f"play to end at table{'s' if elsewhere[1:] else ''} {listed(elsewhere, 'and')}"
    if not match.tables:
        return "a closed table to be opened"
    return f"table {match.tables[0]}" if match.pinned else "a free table"


@once_an_edition
def _rounds_left(event: Event) -> list[tuple[datetime.datetime, datetime.timedelta, datetime.timedelta]]:
    """For each stage whose rounds start together: when this one began, its length, and that of the rest."""
    stages = {one.round.stage for one in open_rounds(event)}
    in_step = [stage for stage in stages if not (stage.calls_matches or stage.at_homes)]
    found = []
    for stage in (stage for stage in in_step if not stage.days_between_rounds):
        matches = published_matches(event).filter(round__stage=stage, date=None).exclude(IS_BYE)
        turns = (
            matches.order_by("round__number", "turn")
            .values("round__number", "turn", "round__best_of", "round__date")
            .annotate(tables=Count("pk"), out=Count("pk", filter=Q(outcome=Outcome.NOT_PLAYED)))
            .annotate(call=Max("called_at"), end=Max("ended_at"))
        )
        if left := list(_lengths_left(event, stage, list(turns))):
            moments = (one["call"] if one["out"] else one["end"] for one in turns)
            began = max(filter(None, moments), default=event.changed_at)
            found.append((began, left[0] * MINUTE, sum(left[1:]) * MINUTE))
    return found


def _lengths_left(event: Event, stage: Stage, turns: Sequence[Mapping[str, Any]]) -> Iterator[float]:
    """Yield the minutes of each turn of a round that has yet to end today, drawn or not."""
    left = [one for one in turns if one["out"]]
    last_day = last_day_called(event, [one["round__date"] or event.date for one in left])
    left = [one for one in left if (one["round__date"] or event.date) <= last_day]
    if left and stage.traits.round_by_round:
        drawn = turns[-1]["round__number"]
        undrawn = (stage.rounds_due(stage.entries.count()) or drawn) - drawn
        left += [one for one in turns if one["round__number"] == drawn] * undrawn
    for one in left:
        minutes = slowest_of(one["tables"], game_minutes(event) * EXPECTED_GAMES[one["round__best_of"]])
        yield min(minutes, stage.minutes or minutes)


@once_an_edition
def _ending_words(event: Event) -> tuple[ZoneInfo, str]:
    """Return the club's zone, and what it is that ends: all play, or only the stages that are drawn."""
    playing = dict.fromkeys(one.round.stage for one in open_rounds(event))
    more = event.stages.exclude(pk__in=Stage.objects.drawn()).exists()
    return Club.load().zone, listed([stage.name for stage in playing], "and") if more else "Play"


@lru_cache(256)
def _time(moment: datetime.datetime, zone: ZoneInfo) -> str:
    return format_date(moment.astimezone(zone), "g:i a")
