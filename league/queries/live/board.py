"""Every table's state and live score, for the desk and the wall."""

import datetime
from collections import Counter
from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.utils import timezone

from league.models import Agreement, Event, Round, SheetVersion, TableLink
from league.queries.events.next_step import current_rounds
from league.queries.live.clock import time_is_up
from league.queries.live.pads import Pad, PadState, read_pads
from league.queries.rounds.cards import MatchCard, SideCard
from league.queries.rounds.open_rounds import open_rounds

QUIET_FOR = datetime.timedelta(minutes=10)
# Once this share of a round is in, the rest are holding up the room.
NEARLY_ALL_IN = 0.75


@dataclass(frozen=True, slots=True)
class TableRow:
    pad: Pad
    slow: str  # Why it is thought slow, if it is.
    typed_twice: bool

    @property
    def state(self) -> str:
        """The table's state. `missing` means that it scores on paper, or has not begun."""
        if self.pad.state is not PadState.OPEN:
            return self.pad.state
        return "over" if self.pad.is_over else "playing" if self.pad.hands else "missing"

    @property
    def score(self) -> list[int]:
        """The score, or empty where there is none or a second typist must not see it."""
        hidden = self.state == "missing" or (self.pad.waiting is not None and self.typed_twice)
        return [] if hidden else list(self.pad.score)

    @property
    def lines(self) -> list[tuple[SideCard, int | None]]:
        score = self.score
        return [(side, score[side.index] if score else None) for side in self.pad.card.sides]

    @property
    def uncounted(self) -> list[SheetVersion]:
        return [sheet for sheet in self.pad.sheets if sheet.status != SheetVersion.Status.COUNTED]

    @property
    def needs_desk(self) -> bool:
        return bool(self.uncounted or self.pad.is_over)


@dataclass(frozen=True, slots=True)
class BoardRound:
    round: Round
    title: str
    tables: list[TableRow]
    byes: tuple[MatchCard, ...]

    @property
    def counts(self) -> dict[str, int]:
        return {
            **Counter(row.state for row in self.tables),
            "slow": sum(bool(row.slow) for row in self.tables),
        }

    @property
    def out(self) -> int:
        return sum(not row.pad.card.decided for row in self.tables)


def board(event: Event) -> list[BoardRound]:
    """The current rounds, then any later round that some table has gone on to."""
    current = current_rounds(event)
    for round_ in current:
        round_.round.stage.event = event
    later = [one for one in open_rounds(event) if all(one.round != now.round for now in current)]
    cards = [card for round_ in (*current, *later) for card in round_.tables if card.seated]
    pads = {pad.card.match.pk: pad for pad in read_pads(cards)}
    typed_twice = event.agreement == Agreement.SECOND_TYPIST
    shown = []
    for place, round_ in enumerate((*current, *later)):
        here = [pads[card.match.pk] for card in round_.tables if card.seated]
        is_current = place < len(current)
        begun = any(pad.hands or pad.sheets or pad.card.match.results for pad in here)
        if here and (is_current or begun or round_.round.stage.is_bracket):
            share_in = sum(pad.state is not PadState.OPEN for pad in here) / len(here)
            rows = [
                TableRow(pad, _slow(event, pad, share_in) if is_current else "", typed_twice) for pad in here
            ]
            shown.append(BoardRound(round_.round, here[0].card.match.round.title, rows, round_.byes))
    return shown


def board_edition(events: QuerySet[Event]) -> tuple[Event, str] | None:
    """The first event, and an edition that also changes with each hand and each minute. One query."""
    links = TableLink.objects.filter(event=OuterRef("pk")).order_by().values("event")
    event = events.annotate(taps=Subquery(links.annotate(taps=Sum("revision")).values("taps"))).first()
    if event is None:
        return None
    return event, f"{event.edition}.{event.taps}.{timezone.now():%H%M}.{time_is_up(event):d}"


def _slow(event: Event, pad: Pad, share_in: float) -> str:
    if pad.state is not PadState.OPEN or pad.is_over or pad.card.match.date:
        return ""
    if time_is_up(event):
        return "Time is up"
    quiet = timezone.now() - max(hand.made_at for hand in pad.hands) if pad.hands else datetime.timedelta()
    if quiet >= QUIET_FOR:
        minutes = quiet // datetime.timedelta(minutes=1)
        return f"No hand for {minutes} minutes" if minutes < 120 else "No hand for hours"
    return "Among the last still out" if share_in >= NEARLY_ALL_IN else ""
