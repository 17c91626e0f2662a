"""Seating a file's games where the stage has no draw. Nobody is at two tables at once."""

from collections import Counter, defaultdict
from itertools import count

from league.errors import Refused
from league.imports.planning.event_draft import EventDraft, MatchDraft, Participants
from league.imports.planning.filed_game import FiledGame
from league.imports.planning.names import Directory, Member
from league.imports.planning.participants import with_usual_players
from league.limits import MAX_ROUND
from league.models import Match, Outcome, Round, Stage


class Seater:
    def __init__(self, draft: EventDraft, names: Directory) -> None:
        self._draft, self._names = draft, names
        self._last_round: Counter[tuple[int, Member]] = Counter()
        self._turns: defaultdict[tuple[int, int, Member], set[int]] = defaultdict(set)
        self._in_use: defaultdict[tuple[int, int, int], set[int | None]] = defaultdict(set)
        self._late_rounds: dict[tuple[int, int], int] = {}
        self._pools: dict[tuple[int, str], int] = {}
        for planned in draft.matches:
            self._occupy(planned)

    def seat(
        self, game: FiledGame, participants: Participants, stage: Stage, warnings: list[str]
    ) -> MatchDraft:
        """Add a match for a row, in the first turn of its round for which everyone in it is free."""
        participants = with_usual_players(participants, self._draft, self._names)
        pool = self._pool(game, participants, stage)
        self._enter(game, participants, stage, pool)
        round_ = self._round(stage, game, participants)
        busy = {
            turn for one in participants.everyone for turn in self._turns[stage.number, round_.number, one]
        }
        turn = game.turn if game.turn and game.turn not in busy else 1 + max(busy, default=0)
        if turn > (game.turn or 1) and not game.number:
            warnings.append(
                f"Somebody here already has a match in round {round_.number}, so this one comes after it. "
                "Both are counted."
            )
        match = Match(round=round_, pool=pool, turn=turn)
        if game.played_on not in (None, round_.day):
            match.date = game.played_on
        if participants.is_bye:
            match.outcome = Outcome.BYE
        else:
            match.table = self._free_table(match, game.table)
        self._draft.matches.append(planned := MatchDraft(match, participants))
        self._draft.seat(planned, participants)
        self._occupy(planned)
        return planned

    def reseat(self, planned: MatchDraft, game: FiledGame, participants: Participants) -> None:
        """Give a match that the club has to the sides of a row. One that stays keeps its place."""
        old = planned.participants
        participants = with_usual_players(participants, self._draft, self._names)
        staying = [
            sum(len(a & b) for a, b in zip(old.sides, one.sides, strict=True))
            for one in (participants, participants.turned())
        ]
        participants = participants.turned() if staying[1] > staying[0] else participants
        self._enter(game, participants, planned.match.round.stage, planned.match.pool)
        self._draft.meetings[frozenset(old.sides)].remove(planned)
        self._draft.seat(planned, participants)
        self._draft.unseated |= set(old.members)
        planned.reseated = True
        self._occupy(planned)

    def put_last(self, planned: MatchDraft) -> None:
        """Move a match to a turn after every other in which any of its people play."""
        match = planned.match
        where = match.round.stage.number, match.round.number
        planned.moved_from = planned.moved_from or {"turn": match.turn, "table": match.table}
        match.turn = 1 + max(
            turn for one in planned.participants.everyone for turn in {match.turn, *self._turns[*where, one]}
        )
        match.table = match.table and self._free_table(match, match.table)
        self._occupy(planned)

    def _enter(self, game: FiledGame, participants: Participants, stage: Stage, pool: int | None) -> None:
        for position, member in enumerate(participants.members):
            entry = self._draft.enter(stage, member, pool=pool)
            if entry.pk is None:
                entry.voided |= position in game.voided
            if (entrant := self._draft.entrants[member]).pk is None:
                entrant.withdrawn |= entry.voided or position in game.withdrawn

    def _pool(self, game: FiledGame, participants: Participants, stage: Stage) -> int | None:
        """A row's pool. One that has a name is that of a member already in it, or else the next number."""
        if not isinstance(game.pool, str):
            return game.pool
        if (stage.number, game.pool) not in self._pools:
            pools = {
                member: one.pool
                for (number, member), one in self._draft.entries.items()
                if number == stage.number
            }
            named = {pool for (number, _), pool in self._pools.items() if number == stage.number}
            theirs = (pool for one in participants.members if (pool := pools.get(one)) and pool not in named)
            self._pools[stage.number, game.pool] = next(
                theirs, 1 + max(filter(None, pools.values()), default=0)
            )
        return self._pools[stage.number, game.pool]

    def _round(self, stage: Stage, game: FiledGame, participants: Participants) -> Round:
        number = game.round or self._free_round(stage, game, participants)
        if number > MAX_ROUND:
            raise Refused(f"A stage can have {MAX_ROUND:,} rounds at most. Split it by date.")
        rounds = self._draft.rounds
        if (stage.number, number) not in rounds:
            rounds[stage.number, number] = Round(
                stage=stage, number=number, status=Round.Status.PUBLISHED, date=game.played_on
            )
        round_ = rounds[stage.number, number]
        if game.best_of not in (None, round_.best_of) and not participants.is_bye:
            if round_.pk or self._in_use[stage.number, number, 1]:
                raise Refused(
                    f"The other matches of round {number} are {round_.get_best_of_display().lower()}."
                )
            round_.best_of = game.best_of or 1
        return round_

    def _free_round(self, stage: Stage, game: FiledGame, participants: Participants) -> int:
        """The first round of a row's day in which everyone is free. A named round follows all before it."""
        rounds = self._draft.rounds
        number = 1 + max(self._last_round[stage.number, one] for one in participants.everyone)
        if game.late_round:
            following = 1 + max(
                (number for its_stage, number in rounds if its_stage == stage.number), default=0
            )
            number = max(number, self._late_rounds.setdefault((stage.number, game.late_round), following))
        while (stage.number, number) in rounds and game.played_on not in (
            None,
            rounds[stage.number, number].day,
        ):
            number += 1
        return number

    def _free_table(self, match: Match, wanted: int | None) -> int:
        taken = self._in_use[match.round.stage.number, match.round.number, match.turn]
        return next(one for one in count(wanted or len(taken) + 1) if one not in taken)

    def _occupy(self, planned: MatchDraft) -> None:
        match = planned.match
        stage, round_ = match.round.stage.number, match.round.number
        if match.table:
            self._in_use[stage, round_, match.turn].add(match.table)
        for member in planned.participants.everyone:
            self._last_round[stage, member] = max(self._last_round[stage, member], round_)
            self._turns[stage, round_, member].add(match.turn)
