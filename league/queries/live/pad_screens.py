"""All that a phone at a table shows."""

from collections import defaultdict
from dataclasses import dataclass
from hashlib import md5

from django.db.models import TextField
from django.db.models.functions import Cast

from league.models import Event, Outcome, SheetVersion, TableLink
from league.queries.edition_cache import once_an_edition
from league.queries.live.clock import Clock, round_clock
from league.queries.live.pad_questions import Question, pad_questions
from league.queries.live.pads import Pad, PadState, due_at, finished_pad, pads_opened_by
from league.queries.rounds.cards import MatchCard
from league.queries.rounds.open_rounds import due_matches
from league.queries.sheets.inputs import check_input
from league.queries.visibility import published_matches


@dataclass(frozen=True, slots=True)
class ScreenHand:
    key: str
    cells: dict[str, str]
    running: list[int]


@dataclass(frozen=True, slots=True)
class ScreenSide:
    name: str
    players: str


@dataclass(frozen=True, slots=True)
class Shaker:
    seat: str
    name: str


@dataclass(frozen=True, slots=True)
class SentResult:
    """The table's result, while it waits for agreement."""

    version: int
    side: int | None
    time_called: bool


@dataclass(frozen=True, slots=True)
class ScreenMatch:
    id: int
    entrants: list[int]
    table: int | None
    round: str
    best_of: int
    game: int
    state: str  # open, pending, disputed or final
    outcome: str
    sides: list[ScreenSide]
    score: list[int]
    winner: int | None  # Of the match once it is final, and before that of this game.
    earlier_games: list[list[int]]
    hands: list[ScreenHand]
    hand_limit: int | None
    over: bool
    timed: bool
    sent: SentResult | None
    shaker: str | None
    shakers: list[Shaker]  # In the order in which the shake goes round.
    questions: list[Question]


@dataclass(frozen=True, slots=True)
class NextMatch:
    id: int
    round: str
    title: str


@dataclass(frozen=True, slots=True)
class PadScreen:
    event: str
    announcement: str
    clock: Clock | None
    agreement: str
    kept_as_all: bool
    table: int | None  # Of a table card.
    match: ScreenMatch | None
    next: NextMatch | None  # What a table card opens after this match.


def pad_screen(link: TableLink, match_id: int | None = None) -> PadScreen:
    """What a link's phones show. It stays on the match `match_id` for as long as the link can show that."""
    event, pads = link.event, pads_opened_by(link)
    pad = next((pad for pad in pads if pad.card.match.pk == match_id), None)
    if pad is None and match_id:
        pad = finished_pad(link, match_id)
    pad = pad or next((pad for pad in pads if pad.needs_other_team), pads[-1] if pads else None)
    after = pads[-1].card if pads and pads[-1] is not pad and not pads[-1].waiting else None
    return PadScreen(
        event.name,
        event.announcement,
        round_clock(event),
        event.agreement,
        event.kept_as_all,
        link.table,
        _match(pad) if pad else None,
        NextMatch(after.match.pk, after.match.round.title, after.title) if after else None,
    )


def screen_edition(link: TableLink, match_id: int | None = None) -> str:
    """A tag that changes with `pad_screen`, but not with another table's result. It needs no query."""
    room, digests = _digests(link.event)
    shown = [link.match_id, match_id, *(card.match.pk for card in due_at(link))]
    return f"{_digest([room, *(digests.get(match) for match in shown if match)])}.{link.revision}.{match_id}"


@once_an_edition
def _digests(event: Event) -> tuple[str, dict[int, object]]:
    """What every screen depends on, and for each match all that its own does but the hands."""
    room = (event.name, event.announcement, round_clock(event), event.agreement, event.rules_settings)
    matches = published_matches(event)
    versions = SheetVersion.objects.filter(game__match__in=matches.filter(outcome=Outcome.NOT_PLAYED))
    sheets = defaultdict(list)
    for match, pk, status in versions.values_list("game__match_id", "pk", "status"):
        sheets[match].append((pk, status))

    def digest(card: MatchCard) -> str:
        match, round_ = card.match, card.match.round
        seating = (match.pk, match.table, match.first_shaker, card.sides, card.match.round.title)
        limits = (round_.best_of, round_.stage.minutes, round_.stage.hand_limit)
        return _digest((seating, limits, sheets[match.pk]))

    results = matches.values_list("pk", "table", "outcome", "winner", Cast("results", TextField()))
    due = {card.match.pk: digest(card) for card in due_matches(event)}
    return _digest(room), {row[0]: due.get(row[0], row) for row in results}


def _digest(shown: object) -> str:
    return md5(repr(shown).encode(), usedforsecurity=False).hexdigest()


def _match(pad: Pad) -> ScreenMatch:
    card, match, sheet = pad.card, pad.card.match, pad.waiting if pad.sent_by_table else None
    rules = match.round.stage.event.rules
    winner, shaker = sheet.winner if sheet else match.winner, None
    if pad.state is PadState.OPEN:
        report = check_input(card, pad.as_input, rules, game=pad.game, in_progress=True)
        winner, shaker = report.winner, report.next_shaker
    if pad.state is PadState.FINAL:
        earlier = [score for score, _ in match.results[:-1]]
    else:
        earlier = [one.score if _is_shown(one) else [] for one in pad.sheets[: pad.game - 1]]
    return ScreenMatch(
        id=match.pk,
        entrants=list(card.entrants),
        table=match.table,
        round=card.match.round.title,
        best_of=match.round.best_of,
        game=pad.game,
        state=pad.state,
        outcome=match.outcome,
        sides=[ScreenSide(side.name, side.players) for side in card.sides],
        score=list(pad.score),
        winner=winner,
        earlier_games=earlier,
        hands=[ScreenHand(hand.key, hand.cells, hand.running) for hand in pad.hands],
        hand_limit=match.round.stage.hand_limit,
        over=pad.is_over,
        timed=pad.is_timed,
        sent=SentResult(sheet.number, sheet.made_by_side, sheet.outcome == Outcome.TIME_CALLED)
        if sheet
        else None,
        shaker=shaker,
        shakers=[]
        if rules.is_draw_game
        else [Shaker(one.wind[0], one.name or one.wind) for one in card.seats],
        questions=pad_questions(card, rules),
    )


def _is_shown(sheet: SheetVersion) -> bool:
    return sheet.status == SheetVersion.Status.COUNTED or sheet.source == SheetVersion.Source.TABLE
