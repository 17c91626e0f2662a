"""Whether a best of 3 or 5 counts as one win or game by game, and the sentences that say so."""

from collections.abc import Collection

from league.models import Event, Season
from league.queries.standings.event import standings
from league.ranking import Criterion
from scoring.words import listed

_OF_MATCHES = (Criterion.WINS, Criterion.SHARE, Criterion.NET_WINS)
_COUNTS_MATCHES = "Won–lost counts matches, not games."


def ranks_by_games(event: Event) -> bool:
    """Whether games won come before matches won in the event's ranking order."""
    first = next((name for name in event.order if name in (*_OF_MATCHES, Criterion.GAME_WINS)), None)
    return first == Criterion.GAME_WINS


def counts_matches(season: Season, event: Event) -> bool:
    return season.counts == Season.Counts.AS_EVENT and not ranks_by_games(event)


def event_counting(event: Event) -> str:
    """What an event's record counts. It goes without saying where every match is one game."""
    return _COUNTS_MATCHES if standings(event).has_long_matches else ""


def season_counting(season: Season, longer: Collection[Event]) -> list[str]:
    """What a season's record counts, given those of its events that have matches of several games."""
    by_game = [event for event in longer if not counts_matches(season, event)]
    if not by_game:
        return [_COUNTS_MATCHES] if longer else []
    if len(by_game) < len(longer):
        return [f"Won–lost counts matches, but each game in {_named(by_game)}."]
    differing = [event for event in by_game if not ranks_by_games(event)]
    unlike = f", unlike the standings of {_named(differing)}" if differing else ""
    return [f"Won–lost counts games, not matches{unlike}."]


def _named(events: Collection[Event]) -> str:
    return listed(sorted({event.name for event in events}), "and")
