"""Where each match has got to: the game in play, the hands tapped in for it, and what awaits agreement."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from league.models import Agreement, Event, Outcome, PadHand, SheetVersion, TableLink
from league.queries.live.clock import round_clock
from league.queries.rounds.cards import MatchCard, match_cards
from league.queries.rounds.open_rounds import due_matches
from league.queries.sheets.inputs import SheetInput
from league.queries.visibility import published_matches

Status = SheetVersion.Status


class PadState(StrEnum):
    OPEN = "open"
    PENDING = "pending"
    DISPUTED = "disputed"
    FINAL = "final"


class Tapped(NamedTuple):
    """A `PadHand` that stands."""

    key: str
    number: int
    cells: dict[str, str]
    running: list[int]
    ends_game: bool
    made_at: datetime.datetime


@dataclass(frozen=True, slots=True)
class Pad:
    card: MatchCard
    state: PadState
    game: int
    hands: Sequence[Tapped] = ()
    # The sheet of each game up to this one that has one, counted or not.
    sheets: Sequence[SheetVersion] = ()

    @property
    def waiting(self) -> SheetVersion | None:
        """This game's sheet, while it does not yet count."""
        return self.sheets[-1] if self.state in (PadState.PENDING, PadState.DISPUTED) else None

    @property
    def sent_by_table(self) -> bool:
        return self.waiting is not None and self.waiting.source == SheetVersion.Source.TABLE

    @property
    def needs_other_team(self) -> bool:
        agreement = self.card.match.round.stage.event.agreement
        return self.state is PadState.PENDING and self.sent_by_table and agreement == Agreement.OTHER_TEAM

    @property
    def score(self) -> Sequence[int]:
        """The score by side. Empty for a sheet typed at the desk, until it counts."""
        if self.state is PadState.FINAL:
            results = self.card.match.results
            return results[-1][0] if results else ()
        if self.waiting:
            return self.waiting.score if self.sent_by_table else ()
        return self.hands[-1].running if self.hands else (0,) * len(self.card.sides)

    @property
    def is_over(self) -> bool:
        """The hands have ended the game, and nobody has yet said so."""
        return self.state is PadState.OPEN and bool(self.hands) and self.hands[-1].ends_game

    @property
    def is_timed(self) -> bool:
        stage = self.card.match.round.stage
        return bool(stage.minutes or round_clock(stage.event))

    @property
    def as_input(self) -> SheetInput:
        return SheetInput(tuple(hand.cells for hand in self.hands))


# Built once, since working out their joins costs more than running them.
_STANDING = SheetVersion.objects.select_related("game").filter(
    status__in=(Status.COUNTED, Status.PENDING, Status.DISPUTED)
)
_TAPPED = PadHand.objects.filter(undone=False).values_list("game__match_id", "game__number", *Tapped._fields)


def read_pads(cards: Sequence[MatchCard]) -> list[Pad]:
    """The pad of each match, in two queries for any number."""
    due = [card.match.pk for card in cards if card.due]
    sheets: defaultdict[int, list[SheetVersion]] = defaultdict(list)
    hands: defaultdict[int, defaultdict[int, list[Tapped]]] = defaultdict(lambda: defaultdict(list))
    if due:  # Django runs no query for an empty list, but still builds it.
        for sheet in _STANDING.filter(game__match__in=due):
            sheets[sheet.game.match_id].append(sheet)
        for match, game, *hand in _TAPPED.filter(game__match__in=due):
            hands[match][game].append(Tapped._make(hand))
    return [_pad(card, sheets[card.match.pk], hands[card.match.pk]) for card in cards]


def _pad(card: MatchCard, versions: Sequence[SheetVersion], tapped: Mapping[int, list[Tapped]]) -> Pad:
    if card.decided:
        return Pad(card, PadState.FINAL, card.next_game)
    best_of = card.match.round.best_of
    sheets: list[SheetVersion] = []
    while True:
        game = len(sheets) + 1
        own = [one for one in versions if one.game.number == game]
        counted = next((one for one in own if one.status == Status.COUNTED), None)
        # A game that the desk has cleared starts again with an empty pad.
        hands = [hand for hand in tapped[game] if not counted or hand.made_at > counted.made_at]
        if counted and counted.outcome != Outcome.NOT_PLAYED:
            sheets.append(counted)
            continue
        waiting = [one for one in own if one is not counted]
        if not waiting:
            return Pad(card, PadState.OPEN, game, hands, sheets)
        sheets.append(waiting[-1])
        pad = Pad(card, PadState(waiting[-1].status), game, hands, tuple(sheets))
        wins = Counter(sheet.winner for sheet in sheets if sheet.winner is not None)
        last = game == best_of or max(wins.values(), default=0) > best_of // 2
        # A table need not wait for the desk before it starts the match's next game.
        if last or pad.needs_other_team or pad.state is PadState.DISPUTED:
            return pad


def due_at(link: TableLink) -> list[MatchCard]:
    if link.match_id:
        return [card for card in due_matches(link.event) if card.match.pk == link.match_id]
    return [card for card in due_matches(link.event) if card.match.table == link.table]


def pads_opened_by(link: TableLink) -> list[Pad]:
    """A sheet's one match. For a table card, the results awaiting agreement there, then the match in play."""
    if link.match_id:
        return read_pads(due_at(link) or _seated(link.event, pk=link.match_id))
    pads = read_pads(due_at(link))
    open_ = [pad for pad in pads if pad.state is PadState.OPEN]
    # A match that is being scored keeps its table, even if an earlier one is thrown open again.
    playing = [pad for pad in open_ if pad.hands or pad.sheets][-1:] or open_[:1]
    return [pad for pad in pads if pad.waiting] + playing


def finished_pad(link: TableLink, match_id: int) -> Pad | None:
    """A finished match's pad, so that its phones keep their result once the card has moved on."""
    cards = _seated(link.event, pk=match_id, table=link.table) if link.table else []
    return next(iter(read_pads([card for card in cards if card.decided])), None)


def _seated(event: Event, **which: int) -> list[MatchCard]:
    return [card for card in match_cards(published_matches(event).filter(**which)) if card.seated]
