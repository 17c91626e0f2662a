"""Knowing one of the site's own exports, whose names are never stand-ins or slips of the hand."""

from collections.abc import Iterable

NAME_COLUMNS = frozenset(
    {"event", "stage", "team_a", "team_b", "listed_as_a", "listed_as_b", "winner"}
    | {"north", "east", "south", "west", "name", "team", "player_1", "player_2"}
)
# Every release writes these: over standings, and over a schedule or hands.
_HEADINGS = (
    {"place", "played", "won", "drawn", "lost", "for", "against", "diff", "share_won"},
    {"event", "date", "round", "table", "score_a", "score_b", "ending", "rules", "order"},
)


def is_export(headings: Iterable[str]) -> bool:
    written = set(headings)
    return any(written >= ours for ours in _HEADINGS)
