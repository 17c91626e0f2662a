"""Score sheets: one for each game at each table, or blank. The entry grid has the same columns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from league.errors import Refused
from league.files.exports.downloads import Pdf
from league.files.pdf import labels
from league.files.pdf.pages import FAINT, SOFT, Box, Pages
from league.files.pdf.sheet_grids import draw_grid
from league.models import Club, Event, Outcome
from league.queries.rounds.cards import MatchCard, RoundCard
from scoring import Rules, Scoring

MAX_SHEETS = 2000
_CALLED_OFF = (Outcome.FORFEIT, Outcome.DOUBLE_FORFEIT, Outcome.VOID)
_LINE = "______"
# The seven strokes of the word ALL, in a box 64 by 30.
_STROKES = (
    ((3, 27), (12, 3)),
    ((12, 3), (21, 27)),
    ((6, 19), (18, 19)),
    ((28, 3), (28, 27)),
    ((28, 27), (41, 27)),
    ((48, 3), (48, 27)),
    ((48, 27), (61, 27)),
)


@dataclass(frozen=True)
class _Sheet:
    """What is filled in before the game. The defaults make a blank sheet."""

    event: str
    title: str = f"Round {_LINE}  ·  Table {_LINE}"
    details: str = ""
    teams: Sequence[str] = ("", "")
    names: Sequence[str] = ("", "", "", "")
    first_shaker: int | None = None
    link: str = ""


def sheets_to_print(rounds: Sequence[RoundCard]) -> list[MatchCard]:
    """The matches that get a sheet, or the reason why these rounds cannot be printed."""
    cards = [card for round_ in rounds for card in round_.tables if card.match.outcome not in _CALLED_OFF]
    count = sum(card.match.round.best_of for card in cards)
    if not count:
        raise Refused("There is no table to print a sheet for. Publish a round first, or print blank sheets.")
    if count > MAX_SHEETS and len(rounds) > 1:
        raise Refused(
            f"That is {count:,} sheets, and one file holds {MAX_SHEETS:,}. Print a round at a time."
        )
    return cards


def score_sheets_pdf(
    event: Event, rounds: Sequence[RoundCard], paper: Club.Paper, links: Mapping[int, str] | None = None
) -> Pdf:
    """Score sheets for matches. `links` has each one's address for scoring on a phone, by its id."""
    wanted = {card.match.pk for card in sheets_to_print(rounds)}
    staged, rules = labels.has_stages(event), event.rules
    which = f"{rounds[0].round.label(staged=staged)} " if len(rounds) == 1 else ""
    pages = Pages(f"{event.name}: {which}score sheets", paper, numbered=False)
    for round_ in rounds:
        for card in round_.tables:
            if card.match.pk in wanted:
                link = (links or {}).get(card.match.pk, "")
                for sheet in _sheets_of(event, round_, card, link, staged=staged):
                    _draw_sheet(pages, sheet, rules)
    return pages.finish()


def blank_sheet_pdf(heading: str, rules: Rules, paper: Club.Paper) -> Pdf:
    """One blank score sheet, to be printed as many times as needed."""
    pages = Pages(f"{heading}: blank score sheet", paper, numbered=False)
    _draw_sheet(pages, _Sheet(heading, details=f"Date {_LINE * 3}"), rules)
    return pages.finish()


def _sheets_of(
    event: Event, cards: RoundCard, card: MatchCard, link: str, *, staged: bool
) -> Iterator[_Sheet]:
    round_, match = cards.round, card.match
    stage = round_.stage
    seated = {seat.position: seat.name for seat in card.seats}
    seats = len(card.sides) if event.rules.is_draw_game else 4
    for game in range(1, round_.best_of + 1):
        spare = ", if needed" if game > round_.best_of // 2 + 1 else ""
        details = [
            f"Game {game} of {round_.best_of}{spare}" if round_.best_of > 1 else "",
            stage.name if staged else "",
            labels.when(match.date, match.time) if match.date else labels.round_time(event, round_),
            f"{stage.minutes} minutes" if stage.minutes else "",
            f"{stage.hand_limit} hands at most" if stage.hand_limit else "",
        ]
        yield _Sheet(
            event.name,
            f"{round_} · Table {labels.table_label(card, cards) or _LINE}",
            labels.dotted(details),
            # A side that is named for its players is not named twice.
            [
                side.name if side.players or not any(seat.name for seat in side.seats) else ""
                for side in card.sides
            ],
            [seated.get(position, "") for position in range(seats)],
            match.first_shaker if game == 1 and card.seated and not event.rules.is_draw_game else None,
            link,
        )


def _draw_sheet(pages: Pages, sheet: _Sheet, rules: Rules) -> None:
    pages.new_page()
    _draw_head(pages, pages.take(84, gap=8), sheet)
    if rules.is_draw_game:
        _draw_players(pages, pages.take(52, gap=10), sheet)
        sides = [labels.seat_label(seat, draw_game=True) for seat in range(len(sheet.names))]
    else:
        _draw_sides(pages, pages.take(84, gap=10), sheet)
        sides = ["North and South", "East and West"]
    draw_grid(pages, pages.take(pages.room - 112, gap=10), rules, len(sides), sheet.first_shaker)
    for box, side in zip(pages.take(80, gap=6).columns(*[1] * len(sides), gap=10), sides, strict=True):
        _draw_result(pages, box, side, tally=rules.scoring is Scoring.MARKS and rules.target == len(_STROKES))
    goal, called = pages.take(16).columns(5, 1)
    by_two = ", with a lead of two" if rules.win_by_two else ""
    forced = " The shaker must bid if the others pass." if rules.forced_bid else ""
    pages.text(goal, f"Game is {rules.target} {rules.unit}{by_two}.{forced}", 11)
    pages.frame(Box(called.left + 10, called.top + 2, 12, 12))
    pages.text(called, "Time called", 11, align="right")


def _draw_head(pages: Pages, box: Box, sheet: _Sheet) -> None:
    if sheet.link:
        pages.qr_code(Box(box.right - 80, box.top - 4, 80, 80), sheet.link)
        pages.text(Box(box.right - 100, box.bottom - 4, 100, 11), "Keep score on a phone", 8.4, align="right")
        box = box._replace(width=box.width - 104)
    event, title, details = box.rows(24, 36, 24)
    pages.text(event, sheet.event, 14, ink=SOFT)
    pages.text(title, sheet.title, 28, bold=True)
    pages.text(details, sheet.details, 12)


def _draw_sides(pages: Pages, box: Box, sheet: _Sheet) -> None:
    for side, half in enumerate(box.columns(1, 1, gap=10)):
        pages.frame(half, radius=6)
        team, *seats = half.inset(8, 4).rows(1, 1, 1)
        label, name = team.columns(1, 3.6)
        pages.text(label, ("NS", "EW")[side], 15, bold=True)
        pages.text(name, sheet.teams[side], 14, bold=True)
        for position, row in zip((side, side + 2), seats, strict=True):
            label, name = row.columns(1, 3.6)
            pages.text(label, labels.seat_label(position), 12, bold=True)
            if position == sheet.first_shaker:
                name, badge = name.columns(5, 1, gap=3)
                pages.shade(badge.inset(0, 2))
                pages.text(badge.inset(2), "shakes first", 8, bold=True, align="center")
            _draw_name(pages, name, sheet.names[position])


def _draw_players(pages: Pages, box: Box, sheet: _Sheet) -> None:
    for position, part in enumerate(box.columns(*[1] * len(sheet.names), gap=10)):
        pages.frame(part, radius=6)
        label, name = part.inset(8, 4).rows(1, 2)
        pages.text(label, labels.seat_label(position, draw_game=True), 12, bold=True)
        _draw_name(pages, name, sheet.names[position])


def _draw_name(pages: Pages, box: Box, name: str) -> None:
    if name:
        pages.text(box, name, 14)
    else:
        pages.line((box.left, box.bottom - 3), (box.right, box.bottom - 3), ink=SOFT)


def _draw_result(pages: Pages, box: Box, side: str, *, tally: bool) -> None:
    pages.frame(box, radius=6, weight=1.4)
    label, rest = box.inset(8, 4).rows(16, 56)
    pages.text(label, side, 11, bold=True)
    if tally:
        word, rest = rest.columns(1, 1.05, gap=6)
        scale = word.width / 64
        for stroke in _STROKES:
            points = ((word.left + x * scale, word.top + 1 + y * scale) for x, y in stroke)
            pages.line(*points, weight=3, ink=FAINT + 0.08)
    for part, caption in zip(rest.columns(1, 1, gap=8), ("Final score", "Initials"), strict=True):
        space, under = part.rows(44, 12)
        pages.line((space.left, space.bottom), (space.right, space.bottom))
        pages.text(under, caption, 9, align="center", ink=SOFT)
