"""The projector's page. It holds everything, and its script shows as much at a time as the screen fits."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from league.access import Access
from league.http.qr_links import phone_site, phone_trouble
from league.http.snapshots import polled
from league.models import Event
from league.queries.edition_cache import once_an_edition
from league.queries.live.calls import room_calls
from league.queries.live.clock import Clock, round_clock
from league.queries.live.desk import DeskRound, desk_edition, desk_rounds
from league.queries.live.directory import wall_listing
from league.queries.live.whereabouts import Sitting, whereabouts
from league.queries.rounds.brackets import DrawnBracket, event_brackets
from league.queries.rounds.open_rounds import open_rounds
from league.queries.rounds.weeks import this_week
from league.queries.standings.event import standings
from league.queries.standings.tables import Standings, StandingsRow
from league.web.access import allow, get_event

# As much of a bracket as can be read from across a hall, and how many such parts are worth the wait.
BRACKET_COLUMNS, BRACKET_ROWS, BRACKET_PARTS = 4, 4, 4
NEXT_UP = 4  # How many of the matches that wait are shown under those that are called.


class _Seating(NamedTuple):
    round: str  # The one that most people play next. Empty unless they are all in one stage, and in step.
    sittings: list[Sitting]  # Those people's.
    html: str


class _BracketPart(NamedTuple):
    stage: str
    champion: str
    html: str


@allow(Access.PUBLIC)
@require_safe
def wall(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)
    reachable = "" if phone_trouble(request) else phone_site(request)

    def draw() -> HttpResponse:
        context = _context(event, reachable if event.published else "")
        return HttpResponse(render_to_string("live/wall.html", context))

    return polled(request, event, lambda now: (desk_edition(now), reachable), draw, shared=True)


def _context(event: Event, site: str) -> dict[str, Any]:
    seating = _seating(event)
    built = standings(event)
    begun = any(row.played for row in built.rows)
    rounds = [] if built.finished else desk_rounds(event)
    week = this_week(event, (one.round for one in rounds if one.out))
    scores = _scores([one for one in rounds if not week or one.round in week])
    return {
        "site": site,
        "invitation": _invitation(site) if site and not begun else "",
        "event": event,
        "clock": _clock(event, rounds, scores),
        "seating": seating,
        "at_homes": any(one.place for one in seating.sittings),
        "moving": _moving(seating.sittings, scores),
        "calls": [row for one in rounds for row in one.tables if row.call],
        "next_up": list(room_calls(event).waiting.values())[:NEXT_UP],
        "rounds": scores,
        "rankings": _rankings(built),
        "brackets": _brackets(event),
        "in_marks": event.kept_as_all,
        "unit": event.rules.unit,
    }


@once_an_edition
def _seating(event: Event) -> _Seating:
    """Everyone's next table. It is the bulk of the wall, and a hand does not change it."""
    people = [person for person in whereabouts(event).values() if person.sittings]
    rounds = Counter(person.sittings[0].round for person in people)
    stages = {one.round.pk: one.round.stage_id for one in open_rounds(event)}
    next_up = [person.sittings[0] for person in people]
    most = max(rounds, key=rounds.__getitem__, default="")
    together = len({stages.get(one.round_id) for one in next_up}) == 1 and not any(
        one.on_call for one in next_up
    )
    title = most if together else ""
    html = render_to_string(
        "live/_wall_people.html", {"event": event, "people": wall_listing(people), "seating_round": title}
    )
    return _Seating(title, [one for one in next_up if one.round == most], html)


@once_an_edition
def _brackets(event: Event) -> list[_BracketPart]:
    """The brackets, a screenful at a time. A hand does not change them either."""
    return [
        _BracketPart(
            str(part.stage),
            part.champion,
            render_to_string("rounds/_bracket.html", {"bracket": part, "preview": True}),
        )
        for bracket in event_brackets(event, at_hand=open_rounds(event))
        for part in _parts(bracket)
    ]


def _scores(rounds: list[DeskRound]) -> list[DeskRound]:
    """The rounds without tables that have no score, or a hall on paper would get pages of names."""
    scored = (replace(one, tables=[row for row in one.tables if row.has_result]) for one in rounds)
    return [one for one in scored if one.tables]


def _clock(event: Event, rounds: list[DeskRound], scores: list[DeskRound]) -> Clock | None:
    """The room's clock, unless it has run out and tables are scoring a round that it is not for."""
    late = [one.round.number for one in rounds if one.time_is_up]
    moved_on = late and any(not one.time_is_up and one.round.number > max(late) for one in scores)
    return None if moved_on else round_clock(event)


def _moving(sittings: list[Sitting], scores: list[DeskRound]) -> str:
    """A tag for the people who are looking for their next table. Empty once their round is under way."""
    if not sittings or sittings[0].on_call:
        return ""
    scoring = [row for one in scores if one.round.pk == sittings[0].round_id for row in one.tables]
    tables = {sitting.match for sitting in sittings if sitting.table}
    under_way = 2 * len(scoring) >= len(tables) or any(not row.pad.is_open for row in scoring)
    return "" if under_way else f"{sittings[0].round_id}.{len(sittings)}"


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
