"""Decide which matches go to which tables now, and play the rest of a day forward to see when it ends."""

from bisect import insort
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from statistics import NormalDist, fmean
from typing import NamedTuple

# How much the length of a match varies, as a share of its mean.
SPREAD = 0.25
# A forecast plays the day this many times, or fewer if that would take more than so many matches in all.
_MAX_RUNS, _MAX_PLAYED = 9, 900


@dataclass(slots=True, kw_only=True)
class Due:
    """A match that is still to be played."""

    id: int
    people: frozenset[Hashable]  # Whoever cannot be in another match meanwhile.
    tables: Sequence[int]  # Those that it may have, the best first.
    after: Sequence[int] = ()  # The ids of the matches that must end first.
    games: float = 1  # How many it is expected to take.
    limit: int | None = None  # The minutes on its clock.


class Playing(NamedTuple):
    match: Due
    table: int
    minutes: float  # Since it was called.


class Forecast(NamedTuple):
    """Minutes from now. A match that can never be called has no start, and then the day has no end."""

    starts: dict[int, float]
    end: float | None


def fill_tables(
    queue: Iterable[Due], taken: Collection[int] = (), busy: Collection[Hashable] = ()
) -> dict[int, int]:
    """Return a table for each match whose people are free, by its id, serving the queue in order."""
    taken, busy, found = set(taken), set(busy), {}
    for match in queue:
        if busy.isdisjoint(match.people):
            table = next((table for table in match.tables if table not in taken), None)
            if table is not None:
                found[match.id] = table
                taken.add(table)
                busy |= match.people
    return found


def ways_to_go(matches: Sequence[Due]) -> dict[int, float]:
    """Return how many games lie between the start of each match and the end, by the longest way.

    That way is through the matches that wait for it, or through all that one of its people has left to play.
    The matches come in playing order.
    """
    left: defaultdict[Hashable, float] = defaultdict(float)
    beyond: defaultdict[int, float] = defaultdict(float)
    for match in matches:
        for person in match.people:
            left[person] += match.games
    ways = {}
    for match in reversed(matches):
        ways[match.id] = max([match.games + beyond[match.id], *(left[one] for one in match.people)])
        for earlier in match.after:
            beyond[earlier] = max(beyond[earlier], ways[match.id])
    return ways


def forecast(playing: Sequence[Playing], queue: Sequence[Due], game_minutes: float) -> Forecast:
    """Return when each match of the queue should be called, and when the last should end.

    It averages several runs with games of varied lengths, since a match waits for the slower of two others.
    """
    matches = [*((one.match, one.minutes) for one in playing), *((match, 0.0) for match in queue)]
    count = max(1, min(_MAX_RUNS, _MAX_PLAYED // max(1, len(matches))))
    lengths = {match.id: _lengths(match, played, game_minutes, count) for match, played in matches}
    runs = [_play(playing, queue, {pk: own[run] for pk, own in lengths.items()}) for run in range(count)]
    starts = {pk: fmean(run[pk] for run, _ in runs) for pk in runs[0][0]}
    return Forecast(starts, fmean(end for _, end in runs) if len(starts) == len(queue) else None)


def slowest_of(tables: int, minutes: float) -> float:
    """Return how long a round takes that waits for the last of its tables, where each averages `minutes`."""
    return NormalDist(minutes, SPREAD * minutes).inv_cdf((tables - 0.375) / (tables + 0.25))


def _lengths(match: Due, played: float, game_minutes: float, count: int) -> list[int]:
    """Return `count` likely figures for the whole minutes left of a match that has lasted `played`."""
    likely = _likely_lengths(game_minutes * match.games, match.limit, played, count)
    return [likely[place] for place in _shuffled(match.id, count)]


@lru_cache(16)  # Matches that have yet to begin are all alike.
def _likely_lengths(mean: float, limit: int | None, played: float, count: int) -> list[int]:
    lengths = NormalDist(mean, SPREAD * mean)
    past = min(lengths.cdf(played), 0.99)
    wholes = (lengths.inv_cdf(past + (1 - past) * (run + 0.5) / count) for run in range(count))
    return [max(1, round(min(whole, limit or whole) - played)) for whole in wholes]


@lru_cache(_MAX_PLAYED)  # Seeding costs more than the rest of a match's forecast.
def _shuffled(seed: int, count: int) -> list[int]:
    places = list(range(count))
    Random(seed).shuffle(places)
    return places


def _play(
    playing: Sequence[Playing], queue: Sequence[Due], lengths: Mapping[int, int]
) -> tuple[dict[int, int], int]:
    """Call and play every match that can be. Return the minute of each call, and of the last result."""
    places = {match.id: place for place, match in enumerate(queue)}
    awaited = {match.id: len(match.after) for match in queue}
    leads_to: defaultdict[int, list[int]] = defaultdict(list)
    for match in queue:
        for earlier in match.after:
            leads_to[earlier].append(match.id)
    ready = [places[pk] for pk, count in awaited.items() if not count]
    at_tables: dict[int, Due] = {}
    busy: set[Hashable] = set()
    freed: defaultdict[int, list[int]] = defaultdict(list)  # The tables, by the minute.
    now, starts = 0, {}

    def seat(match: Due, table: int) -> None:
        at_tables[table] = match
        busy.update(match.people)
        freed[now + lengths[match.id]].append(table)

    for table, match in {one.table: one.match for one in playing}.items():
        seat(match, table)
    while True:
        for pk, table in fill_tables((queue[place] for place in ready), at_tables, busy).items():
            starts[pk] = now
            seat(queue[places[pk]], table)
            ready.remove(places[pk])
        if not freed:
            return starts, now
        now = min(freed)
        for match in map(at_tables.pop, freed.pop(now)):
            busy -= match.people
            for pk in leads_to[match.id]:
                awaited[pk] -= 1
                if not awaited[pk]:
                    insort(ready, places[pk])
