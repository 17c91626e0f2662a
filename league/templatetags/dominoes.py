"""Template tags that draw the game: dominoes, pips for trumps, and marks as the strokes of ALL."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from html import escape
from typing import Any, Protocol

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from league.models import Event, Match
from league.queries.sheets.inputs import score_text
from league.queries.standings.figures import percent, signed, tenths

register = template.Library()
register.filter("score", score_text)

SUITS = ("blanks", "aces", "deuces", "treys", "fours", "fives", "sixes")
_CORNERS = ((7, 7), (23, 23), (23, 7), (7, 23))
_PIPS: Sequence[Sequence[tuple[int, int]]] = (
    (),
    ((15, 15),),
    _CORNERS[:2],
    (*_CORNERS[:2], (15, 15)),
    _CORNERS,
    (*_CORNERS, (15, 15)),
    (*_CORNERS, (15, 7), (15, 23)),
)
_STROKES = ("M3 27 12 3", "M12 3 21 27", "M6 19H18", "M28 3V27", "M28 27H41", "M48 3V27", "M48 27H61")


class Placed(Protocol):
    @property
    def place(self) -> int | None: ...
    @property
    def shared(self) -> bool: ...


@register.filter
def placing(row: Placed) -> str:
    """Write a row's place, with a small "tied" if it is shared. Return nothing for no place."""
    if row.place and row.shared:
        return format_html('{} <small class="tied">tied</small>', row.place)
    return str(row.place or "")


@register.filter
def rounds_title(event: Event) -> str:
    """The name of the page that lists an event's rounds."""
    return "Schedule" if event.is_league else "Games" if event.open_ended else "Rounds"


def _pips(count: int, left: int = 0) -> SafeString:
    return format_html_join("", '<circle cx="{}" cy="{}" r="3"/>', ((x + left, y) for x, y in _PIPS[count]))


@register.simple_tag
@cache
def domino(high: int, low: int) -> SafeString:
    return format_html(
        '<svg class="domino" viewBox="0 0 60 30" role="img" aria-label="{}-{}">'
        '<rect x=".75" y=".75" width="58.5" height="28.5" rx="4"/><path d="M30 4V26"/>{}{}</svg>',
        high,
        low,
        _pips(high),
        _pips(low, 30),
    )


@register.simple_tag
@lru_cache(maxsize=64, typed=True)
def trump(cell: str) -> SafeString:
    if not (len(cell) == 1 and cell in "0123456"):
        return format_html("{}", cell.replace("-", " "))
    return format_html(
        '<svg class="domino" viewBox="0 0 30 30" aria-hidden="true">'
        '<rect x=".75" y=".75" width="28.5" height="28.5" rx="4"/>{}</svg> {}',
        _pips(int(cell)),
        SUITS[int(cell)],
    )


@register.simple_tag
@lru_cache(maxsize=64)
def marks(count: int) -> SafeString:
    """Draw marks as strokes. Screen readers skip them, since the number always stands beside them."""
    return format_html(
        '<svg class="all" viewBox="0 0 64 30" aria-hidden="true">'
        '<path class="owed" d="{}"/><path d="{}"/></svg>',
        "".join(_STROKES[count:]),
        "".join(_STROKES[:count]),
    )


@register.simple_tag
def tally(match: Match, side: int, *, strokes: bool = False) -> str:
    """Write what a side scored in each game. With `strokes`, the score of a single game is drawn as well."""
    if not match.results:
        return ""
    games = [
        str(at(score, side)) if score else ("W" if winner == side else "L") if match.round.best_of > 1 else ""
        for score, winner in match.results
    ]
    first, _ = match.results[0]
    drawn = marks(first[side]) if strokes and first and len(games) == 1 else ""
    return SafeString(f'{drawn} <span class="tally">{escape(" · ".join(games))}</span>')


@register.simple_tag(takes_context=True)
def tab(context: Mapping[str, Any], label: str, route: str, *args: object) -> SafeString:
    """A menu's link, which says so when it is the page being shown."""
    request: HttpRequest | None = context.get("request")
    address, link, current = _tab(label, route, *map(str, args))
    return current if request and request.path == address else link


@lru_cache(maxsize=256, typed=True)  # Every page has the same few menus.
def _tab(label: str, route: str, *args: str) -> tuple[str, SafeString, SafeString]:
    """Return an address, a link to it, and that link as it is on its own page."""
    address = reverse(route, args=args)
    return (
        address,
        format_html('<a href="{}">{}</a>', address, label),
        format_html('<a href="{}" aria-current="page">{}</a>', address, label),
    )


@register.filter
def at(values: Sequence[Any], index: int) -> Any:
    return values[index] if values and index < len(values) else ""


for _figure in (percent, signed, tenths):
    register.filter(_figure)
