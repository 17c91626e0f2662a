"""Cells that are not read as a game's result, but say that it went otherwise."""

from dataclasses import replace

from league.files.tables.cells import FileRow, filled
from league.imports.planning.filed_game import FiledGame
from league.names import name_words, partners_in

_OTHER_ENDINGS = {"void", "voided", "forfeit", "forfeited", "walkover", "canceled", "cancelled", "postponed"}
_WON = {"w", "won", "win", "wins", "winner", "winners", "winning", "victor", "victors"}
_LOST = {"l", "lost", "loss", "loser", "losers", "losing"}
_SIDE_WORDS = (("a", "team a", "ns", "n s", "home"), ("b", "team b", "ew", "e w", "away", "visitor"))


def with_remarks(game: FiledGame, head: FileRow) -> FiledGame:
    """A game, with a warning of the first such cell."""
    headings = (*head.unread_headings, *[""] * len(head.unread))
    for heading, text in zip(headings, head.unread, strict=False):
        if _gives_another_ending(game, text) or _gives_another_winner(game, heading, text):
            return _warned(game, f"a column that is left out has “{text[:40]}”")
    # Beside a column for each side's score, the one for both is only a remark.
    if (
        filled(head, "score_a")
        and (text := filled(head, "score"))
        and _gives_another_winner(game, "result", text)
    ):
        return _warned(game, f"the result is given as “{text[:40]}”")
    return game


def _warned(game: FiledGame, though: str) -> FiledGame:
    return replace(game, warnings=(*game.warnings, f"It counts as its score says, though {though}."))


def _gives_another_ending(game: FiledGame, text: str) -> bool:
    return not game.ending and not _OTHER_ENDINGS.isdisjoint(name_words(text[:100]))


def _gives_another_winner(game: FiledGame, heading: str, text: str) -> bool:
    """Whether a cell, or the heading over it, says that the loser won or the winner lost."""
    if not game.final or len(game.final) != 2:
        return False
    words, over = name_words(text[:100]), set(name_words(heading[:100]))
    if words in (["l"], ["lost"], ["loss"]) and game.final[0] > game.final[1]:
        return True
    if over != {"result"} and (_WON | _LOST).isdisjoint([*words, *over]):
        return False
    for side, (ours, theirs) in enumerate((game.final, game.final[::-1])):
        belied = _LOST if ours > theirs else _WON
        names = _names_of(game, side)
        if " ".join(words) in names and (over & belied or (over == {"result"} and ours <= theirs)):
            return True
        if any(f"{name} {word}" == " ".join(words) for name in names for word in belied.intersection(words)):
            return True
    return False


def _names_of(game: FiledGame, side: int) -> set[str]:
    """What a cell may call a side, as words."""
    team, seated = game.teams[side], game.seats[side::2]
    written = (team, *partners_in(team), *seated, " ".join(seated))
    names = {" ".join(name_words(name)) for name in written} - {""}
    taken = {" ".join(name_words(name)) for name in (*game.teams, *game.seats)}
    return names | {name.removeprefix("the ") for name in names} | ({*_SIDE_WORDS[side]} - taken)
