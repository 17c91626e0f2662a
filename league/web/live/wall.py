"""The projector's page. It holds everything, and its script shows as much at a time as the screen fits."""

from collections import Counter
from dataclasses import replace
from typing import Any

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from league.access import Access
from league.http.etags import live_headers, unless_seen
from league.http.qr_links import phone_site, phone_trouble
from league.models import Event
from league.queries.live.board import BoardRound, board
from league.queries.live.clock import round_clock
from league.queries.live.whereabouts import whereabouts
from league.queries.rounds.brackets import DrawnBracket, event_brackets
from league.queries.standings.event import Standings, StandingsRow, standings
from league.web.access import allow
from league.web.caching import get_board_event

# As much of a bracket as can be read from across a hall, and how many such parts are worth the wait.
BRACKET_COLUMNS, BRACKET_ROWS, BRACKET_PARTS = 4, 4, 4


@allow(Access.PUBLIC)
@require_safe
def wall(request: HttpRequest, slug: str) -> HttpResponse:
    event, edition = get_board_event(request, slug)

    def draw() -> HttpResponse:
        """The wall, which is the same for every viewer. Only the latest is kept: each hand makes one."""
        site = "" if phone_trouble(request) or not event.published else phone_site(request)
        kept = caches["pages"].get(f"wall.{event.pk}")
        if kept is None or kept[0] != (edition, site):
            kept = (edition, site), render_to_string("live/wall.html", _context(event, site))
            caches["pages"].set(f"wall.{event.pk}", kept)
        return HttpResponse(kept[1])

    return unless_seen(request, live_headers(edition), draw)


def _context(event: Event, site: str) -> dict[str, Any]:
    people = [person for person in whereabouts(event).values() if person.sittings]
    rounds = Counter(person.sittings[0].round for person in people)
    built = standings(event)
    begun = any(row.played for row in built.rows)
    return {
        "site": site,
        "invitation": _invitation(site) if site and not begun else "",
        "event": event,
        "clock": round_clock(event),
        "people": people,
        "seating_round": max(rounds, key=rounds.__getitem__, default=""),
        "rounds": [] if built.finished else _scores(event),
        "rankings": _rankings(built),
        "brackets": [part for bracket in event_brackets(event) for part in _parts(bracket)],
        "in_marks": event.kept_as_all,
        "unit": event.rules.unit,
    }


def _scores(event: Event) -> list[BoardRound]:
    """The board without tables that have no score, or a hall on paper would get pages of names."""
    rounds = (replace(one, tables=[row for row in one.tables if row.score]) for one in board(event))
    return [one for one in rounds if one.tables]


def _rankings(built: Standings) -> list[tuple[str, list[StandingsRow]]]:
    """Standings to show: the event's once it is over, else those of the stages in play or last played."""
    if built.finished:
        return [("Final standings", built.rows)]
    begun = [table for table in built.tables if any(row.played for row in table.rows)]
    now = {table.stage for table in begun if not table.finished} or {table.stage for table in begun[-1:]}
    return [
        (f"Standings · {table.title}" if len(built.tables) > 1 else "Standings", table.rows)
        for table in begun
        if table.stage in now and not table.is_bracket
    ]


def _parts(bracket: DrawnBracket) -> list[DrawnBracket]:
    """Each screenful that anyone has reached. Of a large bracket, those in play, or else the final's."""
    splits = [list(tree.split(BRACKET_COLUMNS, BRACKET_ROWS)) for tree in bracket.trees]
    parts = [part for split in splits for part in split if any(box.card.entrants for box in part.boxes)]
    if len(parts) > BRACKET_PARTS:
        parts = [part for part in parts if any(box.card.due for box in part.boxes)] or splits[0][-1:]
    return [replace(bracket, trees=(part,)) for part in parts]


def _invitation(site: str) -> str:
    import segno

    return str(segno.make_qr(f"{site}/").svg_data_uri(border=3, light="#fff", omitsize=True))
