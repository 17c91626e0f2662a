"""What a file of scores or hands would add and correct, event by event."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from league.errors import Refused, Unreadable
from league.files.tables.limits import too_large
from league.imports.planning.compare import RowComparison
from league.imports.planning.event_draft import EventDraft, MatchDraft, Participants
from league.imports.planning.events import EventFinder, calendar_state
from league.imports.planning.filed_game import FiledGame
from league.imports.planning.names import Directory, key_of
from league.imports.planning.participants import participants_of
from league.imports.planning.placing import Placer
from league.imports.planning.plans import Fate, ImportPlan
from league.models import Event, Import, ImportRow

MAX_EVENTS = 5000
# The search for a slip is slow beside a plain check, and a file read by the wrong rules has one in each game.
MAX_FAULTS = 500

_Filed = list[tuple[FiledGame, ImportRow]]


def plan_results(
    upload: Import, games: Sequence[FiledGame], names: Directory, progress: Callable[[float], None]
) -> ImportPlan:
    plan = ImportPlan(names, calendar=calendar_state())
    planner = _ResultsPlanner(upload, plan, lambda: progress(len(plan.rows) / len(games)))
    planner.take(games)
    plan.rows.sort(key=lambda row: row.line)
    return plan


def _when(game: FiledGame) -> tuple[int, int]:
    """A game's sort key. With no round, the order of the file is all that there is to go by."""
    return (game.round, game.number or 0) if game.round else (0, 0)


class _ResultsPlanner:
    def __init__(self, upload: Import, plan: ImportPlan, advance: Callable[[], None]) -> None:
        self._upload, self._plan, self._advance = upload, plan, advance
        self._calendar = EventFinder(upload)
        self._faults = 0

    def take(self, games: Sequence[FiledGame]) -> None:
        events: dict[object, tuple[Event | None, _Filed]] = {}
        for game in games:
            row = ImportRow(line=min(game.lines), last_line=max(game.lines), subject=game.title)
            if game.passed_over:
                row.fate, row.notes = Fate.UNCHANGED, [game.passed_over]
                self._plan.rows.append(row)
                if not any(game.seeds):
                    continue
            with self._deciding(row, last=False):
                if game.fault:
                    raise Refused(game.fault)
                event = self._calendar.find(game.event, game.date)
                events.setdefault(event or (key_of(game.event), game.date), (event, []))[1].append(
                    (game, row)
                )
        if len(events) > MAX_EVENTS:
            raise too_large(f"The file has more events than the limit of {MAX_EVENTS:,}.")
        for event, filed in events.values():
            if not self._plan.stopped:
                self._take_event(event, filed)

    def _take_event(self, event: Event | None, filed: _Filed) -> None:
        games, names = [game for game, _ in filed], self._plan.names
        with self._deciding(filed[0][1], last=False):
            event = event or self._calendar.new_event(games)
        if event is None:
            return
        draft = EventDraft(event, names)
        self._plan.drafts.append(draft)
        if event.pk is None:
            self._announce(event, games, filed[0][1])
        stages = list(dict.fromkeys(key_of(game.stage) for game in games))
        filed.sort(key=lambda one: (stages.index(key_of(one[0].stage)), *_when(one[0])))
        seated: list[tuple[FiledGame, Participants, ImportRow]] = []
        for game, row in filed:
            if not game.passed_over:
                row.where, row.fate = f"{event.name}, {event.date}", Fate.UNCHANGED
                with self._deciding(row, last=False):
                    seated.append((game, participants_of(game, draft, names), row))
        placer = Placer(draft, games, [(game, participants) for game, participants, _ in seated], names)
        for game, participants, row in seated:
            if not self._plan.stopped:
                with self._deciding(row, last=True):
                    self._take_game(draft, placer, game, participants, row)

    def _take_game(
        self, draft: EventDraft, placer: Placer, game: FiledGame, participants: Participants, row: ImportRow
    ) -> None:
        def agrees(planned: MatchDraft, number: int) -> bool:
            return RowComparison(game, participants, draft, planned, number).agrees()

        row.subject = participants.title
        planned, number = placer.place(game, participants, agrees, row.warnings)
        round_ = planned.match.round
        row.where += f", {round_.stage}" if len(draft.stages) > 1 else ""
        row.where += f", round {round_.number}"
        row.where += f", game {number}" if round_.best_of > 1 else ""
        if planned.match.pk is None:
            row.fate = Fate.NEW
        if len(participants.members) == 1 or not game.has_result:
            row.notes.append("A bye." if len(participants.members) == 1 else "The row has no result.")
        RowComparison(game, participants, draft, planned, number).settle(self._upload, row)

    def _announce(self, event: Event, games: Sequence[FiledGame], row: ImportRow) -> None:
        row.notes.append(f"New event of {event.ranks}, by the {event.rules_name} rules.")
        season = next((game.setup.season for game in games if game.setup.season), "")
        if season and event.season is None:
            row.warnings.append(f"The club has no season called “{season[:80]}”, so this event is in none.")

    @contextmanager
    def _deciding(self, row: ImportRow, *, last: bool) -> Iterator[None]:
        """Make any refusal this row's fault. List the row once it has one, or after its `last` step."""
        try:
            yield
        except Unreadable:
            raise
        except Refused as refusal:
            row.fate, row.notes = Fate.FAULT, [refusal.message]
        if (last or row.fate == Fate.FAULT) and not self._plan.stopped:
            self._plan.rows.append(row)
            self._faults += row.fate == Fate.FAULT
            self._plan.stopped = self._faults >= MAX_FAULTS
            self._advance()
