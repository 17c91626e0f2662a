"""Decided matches as the ranking counts them, with the event's bye and forfeit scores filled in."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from league.models import Event, Format, Outcome, Round, Seat
from league.queries.events import published_matches
from league.ranking import Played, Result


class _Match(NamedTuple):
    id: int
    stage: int
    format: str
    round: int
    best_of: int
    node: str
    outcome: str
    winner: int | None
    results: list[tuple[list[int], int | None]]


@dataclass(frozen=True, slots=True)
class Counted:
    round: int
    node: str
    result: Result[int]


@dataclass(frozen=True, slots=True)
class StageResults:
    counted: list[Counted]
    rounds: int
    unplayed: int


def event_results(event: Event) -> defaultdict[int, StageResults]:
    """By stage id."""
    by_stage: defaultdict[int, list[_Match]] = defaultdict(list)
    for row in published_matches(event).values_list(
        "id",
        "round__stage_id",
        "round__stage__format",
        "round__number",
        "round__best_of",
        "node",
        "outcome",
        "winner",
        "results",
    ):
        by_stage[row[1]].append(_Match(*row))
    sides = _entrants_by_side(event)
    forfeit = (event.rules.target if event.forfeit_for is None else event.forfeit_for, event.forfeit_against)
    bye = None if event.bye_for is None else (event.bye_for, event.bye_against)

    stages: defaultdict[int, StageResults] = defaultdict(lambda: StageResults([], 0, 0))
    for stage, matches in by_stage.items():
        reached = _round_reached(matches)
        counted = [
            Counted(match.round, match.node, result)
            for match in matches
            if (result := _result(match, sides[match.id], forfeit, bye if match.round <= reached else None))
        ]
        unplayed = sum(match.outcome == Outcome.NOT_PLAYED for match in matches)
        stages[stage] = StageResults(counted, max(match.round for match in matches), unplayed)
    return stages


def _entrants_by_side(event: Event) -> defaultdict[int, dict[int, tuple[int, ...]]]:
    sides: defaultdict[int, dict[int, tuple[int, ...]]] = defaultdict(dict)
    seats = Seat.objects.filter(entrant__event=event, side__match__round__status=Round.Status.PUBLISHED)
    for match, index, entrant in seats.order_by().values_list("side__match_id", "side__index", "entrant_id"):
        seated = sides[match].get(index, ())
        if entrant not in seated:
            sides[match][index] = (*seated, entrant)
    return sides


def _round_reached(matches: list[_Match]) -> int:
    """A whole round robin is published at once, but a bye is not won before its round comes."""
    begun = max((match.round for match in matches if match.results), default=0)
    waiting = [match.round for match in matches if match.outcome == Outcome.NOT_PLAYED]
    return max(begun, min(waiting) - 1) if waiting else max(match.round for match in matches)


def _result(
    match: _Match, seated: dict[int, tuple[int, ...]], forfeit: tuple[int, int], bye: tuple[int, int] | None
) -> Result[int] | None:
    if match.outcome in (Outcome.NOT_PLAYED, Outcome.VOID) or not seated:
        return None
    needed = match.best_of // 2 + 1
    if match.outcome == Outcome.BYE:
        # Sitting out while partners rotate is never a win.
        if bye is None or match.format in (Format.ROTATING, Format.PROGRESSIVE):
            return None
        return Result(tuple(seated.values()), (Played(bye, 0),) * needed, 0)

    sides = tuple(seated.get(index, ()) for index in range(max(1, *seated) + 1))
    games = tuple(Played(tuple(score), winner) for score, winner in match.results)
    if match.outcome == Outcome.FORFEIT:
        score = tuple(forfeit[index != match.winner] for index in range(len(sides)))
        games += (Played(score, match.winner),) * (
            needed - sum(game.winner == match.winner for game in games)
        )
    return Result(sides, games, match.winner, all_lost=match.outcome == Outcome.DOUBLE_FORFEIT)
