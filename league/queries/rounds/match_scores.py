"""A whole match's score as people write it, "7-4, 7-5": reading it, and checking it against the match."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from league.errors import Refused
from league.limits import MAX_SCORE
from league.queries.live.pads import is_decided
from league.queries.rounds.cards import MatchCard
from league.queries.sheets.inputs import SheetInput, check_input, score_text

MAX_TEXT_LENGTH = 100
_DIGITS = rf"[0-9]{{1,{len(str(MAX_SCORE))}}}"
_GAME = re.compile(rf"(?<![0-9])({_DIGITS})\s*(?:[-–—−:]|to)\s*({_DIGITS})(?![0-9])", re.IGNORECASE)
_BETWEEN_GAMES = re.compile(r"(?:[\s,;./&]|and)*", re.IGNORECASE)


class ReadGame(NamedTuple):
    score: tuple[int, int]  # By side.
    winner: int


def read_games_of(card: MatchCard, text: str, *, first: int) -> list[ReadGame]:
    """The games in `text`, where the side `first` has its score first. They must make a finished match."""
    if not card.seated or len(card.sides) != 2:
        raise Refused("Only a match between two sides can be given a score in this way.")
    if len(text) > MAX_TEXT_LENGTH:
        raise Refused("That is too long for a score.", field="scores")
    written = [(int(one), int(other)) for one, other in _GAME.findall(text)]
    if not written or not _BETWEEN_GAMES.fullmatch(_GAME.sub(" ", text)):
        message = f"“{text}” cannot be read as a score. Write it like this: {example_score(card)}"
        raise Refused(message, field="scores")
    best_of = card.match.round.best_of
    length = "one game" if best_of == 1 else f"the best of {best_of}"
    games: list[ReadGame] = []
    for number, (one, other) in enumerate(written, 1):
        if _finished(games, best_of):
            raise Refused(f"This match is {length}, so it was over before game {number}.", field="scores")
        score = (other, one) if first else (one, other)
        report = check_input(card, SheetInput(final=score), card.match.round.stage.event.rules, game=number)
        errors = [found.message for found in report.findings if found.is_error]
        if errors or not report.finished or report.winner is None:
            why = errors[0] if errors else "Nobody has won at that score."
            raise Refused(f"Game {number}, {score_text((one, other))}: {why}", field="scores")
        games.append(ReadGame(score, report.winner))
    if not _finished(games, best_of):
        raise Refused(f"This match is {length}, and nobody has won it yet. Give every game.", field="scores")
    return games


def example_score(card: MatchCard) -> str:
    round_ = card.match.round
    target = round_.stage.event.rules.target
    losing = (target * 4 // 7, target * 5 // 7, target * 2 // 7)
    return ", ".join(f"{target}-{lost}" for lost in losing[: round_.best_of // 2 + 1])


def _finished(games: Sequence[ReadGame], best_of: int) -> bool:
    return is_decided([game.winner for game in games], best_of)
