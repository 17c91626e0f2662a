"""What a file of scores or hands would add and correct, event by event."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from league.errors import Refused, Unreadable
from league.imports.planning.compare import RowComparison
from league.imports.planning.event_draft import EventDraft, MatchDraft, Participants
from league.imports.planning.events import EventFinder, calendar_state
from league.imports.planning.filed_game import FiledGame
from league.imports.planning.names import Directory, key_of
from league.imports.planning.participants import company_of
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
    """With no round, the order of the file is all that there is to go by."""
    return (game.round, game.number or 0) if game.round else (0, 0)


class _ResultsPlanner:
    def __init__(self, upload: Import, plan: ImportPlan, tick: Callable[[], None]) -> None:
        self._upload, self._plan, self._tick = upload, plan, tick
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
            raise Unreadable(
                f"The file has more events than the limit of {MAX_EVENTS:,}. Split it into smaller files."
            )
        for event, filed in events.values():
            if not self._plan.stopped:
                self._take_event(event, filed)

    def _take_event(self, event: Event | None, filed: _Filed) -> None:
        games, names = [game for game, _ in filed], self._plan.names
        with self._deciding(filed[0][1], last=False):
            event = event or self._calendar.new_event(games)
        if event is None:
            return
        night = EventDraft(event, names)
        self._plan.nights.append(night)
        if event.pk is None:
            self._announce(event, games, filed[0][1])
        stages = list(dict.fromkeys(key_of(game.stage) for game in games))
        filed.sort(key=lambda one: (stages.index(key_of(one[0].stage)), *_when(one[0])))
        seated: list[tuple[FiledGame, Participants, ImportRow]] = []
        for game, row in filed:
            if not game.passed_over:
                row.where, row.fate = f"{event.name}, {event.date}", Fate.UNCHANGED
                with self._deciding(row, last=False):
                    seated.append((game, company_of(game, night, names), row))
        placer = Placer(night, games, [(game, company) for game, company, _ in seated], names)
        for game, company, row in seated:
            if not self._plan.stopped:
                with self._deciding(row, last=True):
                    self._take_game(night, placer, game, company, row)

    def _take_game(
        self, night: EventDraft, placer: Placer, game: FiledGame, company: Participants, row: ImportRow
    ) -> None:
        def agrees(table: MatchDraft, number: int) -> bool:
            return RowComparison(game, company, night, table, number).agrees()

        row.subject = company.title
        table, number = placer.place(game, company, agrees, row.warnings)
        round_ = table.match.round
        row.where += f", {round_.stage}" * (len(night.stages) > 1) + f", round {round_.number}"
        row.where += f", game {number}" * (round_.best_of > 1)
        if table.match.pk is None:
            row.fate = Fate.NEW
        if len(company.members) == 1 or not game.has_result:
            row.notes.append("A bye." if len(company.members) == 1 else "The row has no result.")
        RowComparison(game, company, night, table, number).settle(self._upload, row)

    def _announce(self, event: Event, games: Sequence[FiledGame], row: ImportRow) -> None:
        row.notes.append(f"New event of {event.ranks}, by the {event.rules_name} rules.")
        season = next((game.setup.season for game in games if game.setup.season), "")
        if season and event.season is None:
            row.warnings.append(f"The club has no season called “{season[:80]}”, so this event is in none.")

    @contextmanager
    def _deciding(self, row: ImportRow, *, last: bool) -> Iterator[None]:
        """A refusal is this row's fault. The row is listed once it has one, or after its `last` step."""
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
            self._tick()
