"""Finding the match that a row is about, or seating a new one where the stage has no draw."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count

from league.errors import Refused
from league.imports.planning.brackets import advance_brackets, lay_out_bracket
from league.imports.planning.event_draft import EventDraft, MatchDraft, Participants
from league.imports.planning.filed_game import FiledGame
from league.imports.planning.names import Directory, Member, key_of
from league.imports.planning.participants import with_usual_players
from league.models import Format, Match, Outcome, Round, Stage

MAX_ROUNDS = 2000
MAX_STAGES = 50
_USUAL_STAGE = "Games"


class Placer:
    """Takes one event's games in playing order."""

    def __init__(
        self,
        night: EventDraft,
        games: Sequence[FiledGame],
        seated: Iterable[tuple[FiledGame, Participants]],
        names: Directory,
    ) -> None:
        self._night, self._games, self._names = night, games, names
        self._undrawn = not night.rounds
        self._told = Counter(_meeting(game, company) for game, company in seated)
        self._first_line: dict[object, int] = {}
        self._last_round: Counter[tuple[int, Member]] = Counter()
        self._last_turn: Counter[tuple[int, int, Member]] = Counter()
        self._in_use: defaultdict[tuple[int, int, int], set[int | None]] = defaultdict(set)
        for table in night.tables:
            self._occupy(table)

    def place(
        self,
        game: FiledGame,
        company: Participants,
        agrees: Callable[[MatchDraft, int], bool],
        warnings: list[str],
    ) -> tuple[MatchDraft, int]:
        """The match, and which of its games this is."""
        self._refuse_repeat(game, company, warnings)
        stage = self._night.stages.get(key_of(game.stage))
        if stage is None and game.setup.bracket and self._night.event.pk is None:
            stage = self._open_bracket(game)
        tables = self._meetings(game, company, stage)
        if not any(_next_game(table, game.number) for table in tables):
            advance_brackets(self._night, self._names)
            tables = self._meetings(game, company, stage)
        for table in self._told_apart(tables, game, company, agrees):
            if number := _next_game(table, game.number):
                break
        else:
            table = self._new_table(game, company, stage or self._open_stage(game), tables, warnings)
            number = _next_game(table, game.number) or 1
        if table.match.node and table.match.pk is None:
            table.match.table, table.match.turn = game.table, game.turn or 1
        table.claimed[number] = game.lines[0]
        return table, number

    def _refuse_repeat(self, game: FiledGame, company: Participants, warnings: list[str]) -> None:
        """With no round or number, two like rows may well be two games."""
        numbered = game.number or (game.round and (game.best_of or 1) == 1)
        label = (_meeting(game, company), game.number, game.sheet, game.table, game.turn)
        result = (label, frozenset(zip(company.sides, game.final or (), strict=False)), game.ending)
        line = self._first_line.setdefault(result, game.lines[0])
        if line != game.lines[0] and game.has_result and not game.hands:
            if numbered:
                raise Refused(
                    f"This repeats line {line}. Remove one, or tell them apart in a column called “game”."
                )
            warnings.append(f"Line {line} has the same sides and score. Both are counted.")

    def _meetings(self, game: FiledGame, company: Participants, stage: Stage | None) -> list[MatchDraft]:
        if game.stage and stage is None and self._seated_by_hand():
            return []
        tables = [
            table
            for table in self._night.meetings[frozenset(company.sides)]
            if (stage is None or stage is table.match.round.stage)
            and game.round in (None, table.match.round.number)
        ]
        tables = [table for table in tables if table.match.turn == game.turn] or tables
        there = [table for table in tables if table.match.table == game.table]
        return there if any(_next_game(table, game.number) for table in there) else tables

    def _told_apart(
        self,
        tables: list[MatchDraft],
        game: FiledGame,
        company: Participants,
        agrees: Callable[[MatchDraft, int], bool],
    ) -> list[MatchDraft]:
        """A file with every meeting of two sides has them in order. One with fewer must show which."""
        if sum(table.match.pk is not None for table in tables) <= self._told[_meeting(game, company)]:
            return tables
        free = {table: number for table in tables if (number := _next_game(table, game.number))}
        if same := [table for table, number in free.items() if agrees(table, number)]:
            return same
        if len(free) > 1 and any(table.counted(number) for table, number in free.items()):
            raise Refused("These sides meet more than once. Say which match this is, by its stage and round.")
        return list(free)

    def _seated_by_hand(self) -> bool:
        return self._undrawn or all(stage.traits.by_hand for stage in self._night.stages.values())

    def _open_stage(self, game: FiledGame) -> Stage | None:
        """For a row that names no stage that the event has."""
        night = self._night
        if not self._seated_by_hand():
            return None
        if night.stages and (not game.stage or (night.event.pk and not night.rounds)):
            first = next(iter(night.stages.values()))
            return night.stages.setdefault(key_of(game.stage), first) if game.stage else first
        if len(game.stage) > 60 or len(night.stages) >= MAX_STAGES:
            raise Refused(f"An event has {MAX_STAGES} stages at most, with names of up to 60 letters.")
        name, setup = game.stage or _USUAL_STAGE, game.setup
        stage = Stage(event=night.event, name=name, format=Format.BY_HAND, hand_limit=setup.hand_limit)
        stage.number = max((one.number for one in night.stages.values()), default=0) + 1
        stage.source, stage.from_place = night.stages.get(key_of(setup.from_stage)), setup.from_place or 1
        night.stages[key_of(name)] = stage
        return stage

    def _open_bracket(self, game: FiledGame) -> Stage | None:
        if not game.stage:
            raise Refused("A bracket needs a name in the column “stage”.")
        if stage := self._open_stage(game):
            games = [one for one in self._games if key_of(one.stage) == key_of(game.stage)]
            lay_out_bracket(self._night, stage, games, self._names)
        return stage

    def _new_table(
        self,
        game: FiledGame,
        company: Participants,
        stage: Stage | None,
        full: list[MatchDraft],
        warnings: list[str],
    ) -> MatchDraft:
        night = self._night
        if stage and stage.pk and not stage.traits.by_hand and self._undrawn:
            stage.format = Format.BY_HAND
            night.taken_over.append(stage)
            warnings.append(f"{stage} has no draw, so it is seated by this file and will not be drawn.")
        if stage is None or not stage.traits.by_hand:
            raise Refused(self._why_not_drawn(game, company, full))
        company = with_usual_players(company, night, self._names)
        for position, member in enumerate(company.members):
            entry = night.enter(stage, member, pool=game.pool)
            if entry.pk is None:
                entry.voided |= position in game.voided
            if night.entrants[member].pk is None:
                night.entrants[member].withdrawn |= entry.voided or position in game.withdrawn
        round_ = self._round(stage, game, company)
        turn = 1 + max(self._last_turn[stage.number, round_.number, one] for one in company.members)
        if turn > (game.turn or 1) and not game.number:
            warnings.append(f"Somebody here already has a match in round {round_.number}. Both are counted.")
        match = Match(round=round_, pool=game.pool, turn=game.turn or turn)
        if game.played_on not in (None, round_.date):
            match.date = game.played_on
        if len(company.members) == 1:
            match.outcome = Outcome.BYE
        else:
            taken = self._in_use[stage.number, round_.number, match.turn]
            match.table = next(one for one in count(game.table or len(taken) + 1) if one not in taken)
        night.tables.append(table := MatchDraft(match, company))
        night.seat(table, company)
        self._occupy(table)
        return table

    def _why_not_drawn(self, game: FiledGame, company: Participants, full: list[MatchDraft]) -> str:
        event = self._night.event
        if stranger := next((one for one in company.members if one not in self._night.entrants), None):
            return f"{stranger} is not in the draw of {event}."
        if full and (lines := [line for table in full for line in table.claimed.values()]):
            return f"{event} has no further game between these sides. Line {max(lines)} told the last one."
        if full:
            return f"This match is {full[0].match.round.get_best_of_display().lower()}, so has no such game."
        what = "bye" if len(company.members) == 1 else "match"
        return f"The draw of {event} has no such {what}{f' in round {game.round}' if game.round else ''}."

    def _round(self, stage: Stage, game: FiledGame, company: Participants) -> Round:
        """With no round given, the first in which everyone here is free."""
        number = game.round or 1 + max(self._last_round[stage.number, one] for one in company.members)
        if number > MAX_ROUNDS:
            raise Refused(f"A stage can have {MAX_ROUNDS:,} rounds at most. Split it by date.")
        rounds = self._night.rounds
        if (stage.number, number) not in rounds:
            rounds[stage.number, number] = Round(
                stage=stage, number=number, status=Round.Status.PUBLISHED, date=game.played_on
            )
        round_ = rounds[stage.number, number]
        if game.best_of not in (None, round_.best_of) and len(company.members) > 1:
            if round_.pk or self._in_use[stage.number, number, 1]:
                raise Refused(
                    f"The other matches of round {number} are {round_.get_best_of_display().lower()}."
                )
            round_.best_of = game.best_of or 1
        return round_

    def _occupy(self, table: MatchDraft) -> None:
        match = table.match
        stage, round_ = match.round.stage.number, match.round.number
        if match.table:
            self._in_use[stage, round_, match.turn].add(match.table)
        for member in table.company.members:
            self._last_round[stage, member] = max(self._last_round[stage, member], round_)
            self._last_turn[stage, round_, member] = max(self._last_turn[stage, round_, member], match.turn)


def _meeting(game: FiledGame, company: Participants) -> object:
    return key_of(game.stage), game.round, frozenset(company.sides)


def _next_game(table: MatchDraft, asked: int | None) -> int | None:
    """Where a match is one game, a file's numbers only count the night's games, and are passed over."""
    best_of = 1 if len(table.company.members) == 1 else table.match.round.best_of
    number = 1 if best_of == 1 else asked or max(table.claimed, default=0) + 1
    if number in table.claimed or number > best_of:
        return None
    over = number > 1 and table.decision(before=number).outcome != Outcome.NOT_PLAYED
    return None if over else number
