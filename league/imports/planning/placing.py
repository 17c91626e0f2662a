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
from league.limits import MAX_NAME_LENGTH
from league.models import Format, Match, Outcome, Round, Stage

# Above what the pages allow, since a file may hold years of games as one event.
MAX_IMPORTED_ROUNDS = 2000
MAX_IMPORTED_STAGES = 50
_USUAL_STAGE = "Games"


class Placer:
    """Takes one event's games in playing order."""

    def __init__(
        self,
        draft: EventDraft,
        games: Sequence[FiledGame],
        seated: Iterable[tuple[FiledGame, Participants]],
        names: Directory,
    ) -> None:
        self._draft, self._games, self._names = draft, games, names
        self._undrawn = not draft.rounds
        self._told = Counter(_meeting(game, participants) for game, participants in seated)
        self._first_line: dict[object, int] = {}
        self._last_round: Counter[tuple[int, Member]] = Counter()
        self._last_turn: Counter[tuple[int, int, Member]] = Counter()
        self._in_use: defaultdict[tuple[int, int, int], set[int | None]] = defaultdict(set)
        for planned in draft.matches:
            self._occupy(planned)

    def place(
        self,
        game: FiledGame,
        participants: Participants,
        agrees: Callable[[MatchDraft, int], bool],
        warnings: list[str],
    ) -> tuple[MatchDraft, int]:
        """The match, and which of its games this is."""
        self._refuse_repeat(game, participants, warnings)
        stage = self._draft.stages.get(key_of(game.stage))
        if stage is None and game.setup.bracket and self._draft.event.pk is None:
            stage = self._open_bracket(game)
        matches = self._meetings(game, participants, stage)
        if not any(_next_game(planned, game.number) for planned in matches):
            advance_brackets(self._draft, self._names)
            matches = self._meetings(game, participants, stage)
        for planned in self._told_apart(matches, game, participants, agrees):
            if number := _next_game(planned, game.number):
                break
        else:
            planned = self._new_match(game, participants, stage or self._open_stage(game), matches, warnings)
            number = _next_game(planned, game.number) or 1
        if planned.match.node and planned.match.pk is None:
            planned.match.table, planned.match.turn = game.table, game.turn or 1
        planned.claimed[number] = game.lines[0]
        return planned, number

    def _refuse_repeat(self, game: FiledGame, participants: Participants, warnings: list[str]) -> None:
        """Refuse a repeated row. With no round or number it may be a second game, so only warn."""
        numbered = game.number or (game.round and (game.best_of or 1) == 1)
        label = (_meeting(game, participants), game.number, game.sheet, game.table, game.turn)
        result = (label, frozenset(zip(participants.sides, game.final or (), strict=False)), game.ending)
        line = self._first_line.setdefault(result, game.lines[0])
        if line != game.lines[0] and game.has_result and not game.hands:
            if numbered:
                raise Refused(
                    f"This repeats line {line}. Remove one, or tell them apart in a column called “game”."
                )
            warnings.append(f"Line {line} has the same sides and score. Both are counted.")

    def _meetings(self, game: FiledGame, participants: Participants, stage: Stage | None) -> list[MatchDraft]:
        if game.stage and stage is None and self._seated_by_hand():
            return []
        matches = [
            planned
            for planned in self._draft.meetings[frozenset(participants.sides)]
            if (stage is None or stage is planned.match.round.stage)
            and game.round in (None, planned.match.round.number)
        ]
        matches = [planned for planned in matches if planned.match.turn == game.turn] or matches
        there = [planned for planned in matches if planned.match.table == game.table]
        return there if any(_next_game(planned, game.number) for planned in there) else matches

    def _told_apart(
        self,
        matches: list[MatchDraft],
        game: FiledGame,
        participants: Participants,
        agrees: Callable[[MatchDraft, int], bool],
    ) -> list[MatchDraft]:
        """The matches that a row may mean. A file that lacks some of two sides' meetings must show which."""
        if (
            sum(planned.match.pk is not None for planned in matches)
            <= self._told[_meeting(game, participants)]
        ):
            return matches
        free = {planned: number for planned in matches if (number := _next_game(planned, game.number))}
        if same := [planned for planned, number in free.items() if agrees(planned, number)]:
            return same
        if len(free) > 1 and any(planned.counted(number) for planned, number in free.items()):
            raise Refused("These sides meet more than once. Say which match this is, by its stage and round.")
        return list(free)

    def _seated_by_hand(self) -> bool:
        return self._undrawn or all(stage.traits.by_hand for stage in self._draft.stages.values())

    def _open_stage(self, game: FiledGame) -> Stage | None:
        """The stage for a row that names none of the event's, if the file may seat one."""
        draft = self._draft
        if not self._seated_by_hand():
            return None
        if draft.stages and (not game.stage or (draft.event.pk and not draft.rounds)):
            first = next(iter(draft.stages.values()))
            return draft.stages.setdefault(key_of(game.stage), first) if game.stage else first
        if len(game.stage) > MAX_NAME_LENGTH or len(draft.stages) >= MAX_IMPORTED_STAGES:
            raise Refused(
                f"An event has {MAX_IMPORTED_STAGES} stages at most, "
                f"with names of up to {MAX_NAME_LENGTH} letters."
            )
        name, setup = game.stage or _USUAL_STAGE, game.setup
        stage = Stage(event=draft.event, name=name, format=Format.BY_HAND, hand_limit=setup.hand_limit)
        stage.number = max((one.number for one in draft.stages.values()), default=0) + 1
        stage.source, stage.from_place = draft.stages.get(key_of(setup.from_stage)), setup.from_place or 1
        draft.stages[key_of(name)] = stage
        return stage

    def _open_bracket(self, game: FiledGame) -> Stage | None:
        if not game.stage:
            raise Refused("A bracket needs a name in the column “stage”.")
        if stage := self._open_stage(game):
            games = [one for one in self._games if key_of(one.stage) == key_of(game.stage)]
            lay_out_bracket(self._draft, stage, games, self._names)
        return stage

    def _new_match(
        self,
        game: FiledGame,
        participants: Participants,
        stage: Stage | None,
        full: list[MatchDraft],
        warnings: list[str],
    ) -> MatchDraft:
        draft = self._draft
        if stage and stage.pk and not stage.traits.by_hand and self._undrawn:
            stage.format = Format.BY_HAND
            draft.taken_over.append(stage)
            warnings.append(f"{stage} has no draw, so it is seated by this file and will not be drawn.")
        if stage is None or not stage.traits.by_hand:
            raise Refused(self._why_not_drawn(game, participants, full))
        participants = with_usual_players(participants, draft, self._names)
        for position, member in enumerate(participants.members):
            entry = draft.enter(stage, member, pool=game.pool)
            if entry.pk is None:
                entry.voided |= position in game.voided
            if draft.entrants[member].pk is None:
                draft.entrants[member].withdrawn |= entry.voided or position in game.withdrawn
        round_ = self._round(stage, game, participants)
        turn = 1 + max(self._last_turn[stage.number, round_.number, one] for one in participants.members)
        if turn > (game.turn or 1) and not game.number:
            warnings.append(f"Somebody here already has a match in round {round_.number}. Both are counted.")
        match = Match(round=round_, pool=game.pool, turn=game.turn or turn)
        if game.played_on not in (None, round_.date):
            match.date = game.played_on
        if len(participants.members) == 1:
            match.outcome = Outcome.BYE
        else:
            taken = self._in_use[stage.number, round_.number, match.turn]
            match.table = next(one for one in count(game.table or len(taken) + 1) if one not in taken)
        draft.matches.append(planned := MatchDraft(match, participants))
        draft.seat(planned, participants)
        self._occupy(planned)
        return planned

    def _why_not_drawn(self, game: FiledGame, participants: Participants, full: list[MatchDraft]) -> str:
        event = self._draft.event
        if stranger := next((one for one in participants.members if one not in self._draft.entrants), None):
            return f"{stranger} is not in the draw of {event}."
        if full and (lines := [line for planned in full for line in planned.claimed.values()]):
            return f"{event} has no further game between these sides. Line {max(lines)} told the last one."
        if full:
            return f"This match is {full[0].match.round.get_best_of_display().lower()}, so has no such game."
        what = "bye" if len(participants.members) == 1 else "match"
        return f"The draw of {event} has no such {what}{f' in round {game.round}' if game.round else ''}."

    def _round(self, stage: Stage, game: FiledGame, participants: Participants) -> Round:
        """A row's round: the one it gives, or else the first in which everyone here is free."""
        number = game.round or 1 + max(self._last_round[stage.number, one] for one in participants.members)
        if number > MAX_IMPORTED_ROUNDS:
            raise Refused(f"A stage can have {MAX_IMPORTED_ROUNDS:,} rounds at most. Split it by date.")
        rounds = self._draft.rounds
        if (stage.number, number) not in rounds:
            rounds[stage.number, number] = Round(
                stage=stage, number=number, status=Round.Status.PUBLISHED, date=game.played_on
            )
        round_ = rounds[stage.number, number]
        if game.best_of not in (None, round_.best_of) and len(participants.members) > 1:
            if round_.pk or self._in_use[stage.number, number, 1]:
                raise Refused(
                    f"The other matches of round {number} are {round_.get_best_of_display().lower()}."
                )
            round_.best_of = game.best_of or 1
        return round_

    def _occupy(self, planned: MatchDraft) -> None:
        match = planned.match
        stage, round_ = match.round.stage.number, match.round.number
        if match.table:
            self._in_use[stage, round_, match.turn].add(match.table)
        for member in planned.participants.members:
            self._last_round[stage, member] = max(self._last_round[stage, member], round_)
            self._last_turn[stage, round_, member] = max(self._last_turn[stage, round_, member], match.turn)


def _meeting(game: FiledGame, participants: Participants) -> object:
    return key_of(game.stage), game.round, frozenset(participants.sides)


def _next_game(planned: MatchDraft, asked: int | None) -> int | None:
    """Which game of a match a row can be, if any. In a one-game match the file's number is ignored."""
    best_of = 1 if len(planned.participants.members) == 1 else planned.match.round.best_of
    number = 1 if best_of == 1 else asked or max(planned.claimed, default=0) + 1
    if number in planned.claimed or number > best_of:
        return None
    over = number > 1 and planned.decision(before=number).outcome != Outcome.NOT_PLAYED
    return None if over else number
