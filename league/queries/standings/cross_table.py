"""Everyone's results against everyone else."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

from league.models import Outcome
from league.queries.rounds.cards import MatchCard, RoundCard
from league.queries.sheets.inputs import score_text
from league.queries.standings.tables import StandingsRow, StandingsTable

MAX_ROWS = 48  # A grid grows with the square of its rows, and past this nobody can read it.


class Meeting(NamedTuple):
    match: int
    text: str
    won: bool


def cross_table(
    table: StandingsTable, rounds: Iterable[RoundCard]
) -> list[tuple[StandingsRow, list[list[Meeting] | None]]]:
    """Rows with a cell for each opponent in the table's order, and None on the diagonal."""
    if len(table.rows) > MAX_ROWS:
        return []
    met: defaultdict[tuple[int, int], list[Meeting]] = defaultdict(list)
    cards = (card for round_ in rounds if round_.round.stage_id == table.stage for card in round_.tables)
    for card in (card for card in cards if card.decided):
        for ours, theirs in permutations(card.sides, 2):
            meeting = _meeting(card, ours.index, theirs.index)
            for one in ours.entrants:
                for other in theirs.entrants:
                    met[one, other].append(meeting)
    return [
        (row, [None if other is row else met[row.entrant, other.entrant] for other in table.rows])
        for row in table.rows
    ]


def _meeting(card: MatchCard, ours: int, theirs: int) -> Meeting:
    match = card.match
    won = match.winner == ours
    if match.outcome == Outcome.FORFEIT:
        text = "Won by forfeit" if won else "Forfeit"
    elif match.outcome in (Outcome.DOUBLE_FORFEIT, Outcome.VOID):
        text = match.get_outcome_display()
    else:
        text = ", ".join(score_text([score[ours], score[theirs]]) for score, _ in match.results)
    return Meeting(match.pk, text, won)
