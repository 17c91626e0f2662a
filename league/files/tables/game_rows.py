"""A table of games, a row for each, with two teams and their scores."""

from dataclasses import dataclass

from league.errors import Unreadable
from league.files.tables.cells import whole_number
from league.files.tables.reader import Column, FileRow, read_table
from league.ranking import Played, Result

COLUMNS = (
    Column("team_a", ("team 1", "home", "home team"), required=True),
    Column("score_a", ("score 1", "marks a", "marks 1", "home score"), required=True),
    Column("team_b", ("team 2", "away", "away team"), required=True),
    Column("score_b", ("score 2", "marks b", "marks 2", "away score"), required=True),
)


@dataclass(frozen=True)
class FileGames:
    teams: list[str]
    """Every team named, even in a game not yet played, in alphabetical order and as first spelled."""
    results: list[Result[str]]


def read_games(data: bytes, encoding: str = "") -> FileGames:
    """A file's games, without those that have no scores. Case and spacing do not tell teams apart."""
    spellings: dict[str, str] = {}
    results = []
    if not (rows := read_table(data, COLUMNS, encoding).rows):
        raise Unreadable("There are no games under the header.")
    for row in rows:
        first, second = _team(row, "team_a", spellings), _team(row, "team_b", spellings)
        if first == second:
            raise Unreadable(f"Line {row.line}: “{first}” is on both sides of the game.")
        if row.cells["score_a"] or row.cells["score_b"]:
            scores = whole_number(row, "score_a"), whole_number(row, "score_b")
            winner = None if scores[0] == scores[1] else scores.index(max(scores))
            results.append(Result(((first,), (second,)), (Played(scores, winner),), winner))
    return FileGames(sorted(spellings.values(), key=str.casefold), results)


def _team(row: FileRow, column: str, spellings: dict[str, str]) -> str:
    written = row.cells[column]
    if not written:
        raise Unreadable(f"Line {row.line}: {column} is empty, but a game needs two teams.")
    return spellings.setdefault("".join(written.casefold().replace("’", "'").split()), written)
