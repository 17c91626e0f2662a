"""The one page that whoever runs the night keeps open."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league.access import Access
from league.basis import basis_of
from league.errors import Refused
from league.http.snapshots import polled
from league.models import Agreement, Event
from league.queries.events.next_step import Step, next_step
from league.queries.live.board import BoardRound, TableRow, board, board_edition
from league.queries.live.clock import clock_facts, is_timed, round_clock, time_is_up
from league.queries.live.pads import Pad
from league.queries.live.room import rounds_to_time
from league.services.live.clock import announce, choose_wall, work_clock
from league.services.live.pad_results import collect_pad
from league.web.access import account, allow, get_event, get_match

USUAL_MINUTES = 30


@allow(Access.SCORER)
@require_safe
def desk(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)

    def draw() -> HttpResponse:
        rounds = board(event)
        rows = [row for round_ in rounds for row in round_.tables]
        context = {
            "event": event,
            "rounds": rounds,
            "step": _step(event, rows),
            "to_confirm": _to_confirm(event, rows),
            "waiting": [row for row in rows if row.for_desk],
            **_clock_controls(event, rounds),
            "announcement_basis": basis_of({"announcement": event.announcement}),
            "wall_choices": Event.WallShows.choices,
            "in_marks": event.kept_as_all,
        }
        return render(request, "live/desk/desk.html", context)

    return polled(request, event, board_edition, draw)


def _clock_controls(event: Event, rounds: Sequence[BoardRound]) -> dict[str, Any]:
    """The clock, and the rounds that one can be started for: any but the round that has it."""
    clock = round_clock(event)
    to_time = [one for one in rounds_to_time(event) if not (clock and is_timed(event, one))]
    timed = next((one.round for one in rounds if event.clock_rounds and is_timed(event, one.round)), None)
    if clock and timed:
        to_time = [one for one in to_time if one.stage_id != timed.stage_id or one.number > timed.number]
    return {
        "clock": clock,
        "timed": timed,
        "clock_basis": basis_of(clock_facts(event)),
        "time_is_up": time_is_up(event),
        "to_time": to_time,
        "minutes": next((one.stage.minutes for one in to_time), None) or USUAL_MINUTES,
    }


def _to_confirm(event: Event, rows: Sequence[TableRow]) -> Pad | None:
    """The first game that waits for nothing but the desk's word."""
    waiting = (pad for row in rows for pad in row.for_desk if pad.waiting)
    return next(waiting, None) if event.agreement == Agreement.DESK else None


def _step(event: Event, rows: Sequence[TableRow]) -> Step | None:
    """The event's next step, except that a table which keeps its own score has no sheet to type."""

    def sheet(pad: Pad) -> str:
        return reverse("sheet", args=[event.slug, pad.card.match.pk, pad.game])

    if pad := next((pad for row in rows for pad in row.disputed), None):
        return Step(f"Settle {pad.card.match.table_name}’s dispute", sheet(pad), for_director=False)
    if (pad := _to_confirm(event, rows)) and pad.waiting:
        confirm = reverse("confirm-version", args=[event.slug, pad.waiting.pk])
        return Step(f"Confirm {pad.card.match.table_name}’s result", confirm, post=True, for_director=False)
    games = [pad for row in rows for pad in row.pads.games]
    typed_twice = event.agreement == Agreement.SECOND_TYPIST
    by_phone = {sheet(pad) for pad in games if pad.hands and not (pad.waiting and typed_twice)}
    step = next_step(event)
    if step.url not in by_phone:
        return step
    for row in rows:
        pad = next(iter(row.on_paper), row.pad)
        begun_by_phone = row.pad is pad and any(sheet(one) in by_phone for one in row.pads.games)
        if pad.card.due and not begun_by_phone and not pad.card.match.date:
            return Step(f"Enter {pad.card.match.table_name}’s sheet", sheet(pad), for_director=False)
    return None


@allow(Access.SCORER)
@require_POST
def announcement(request: HttpRequest, slug: str) -> HttpResponse:
    text = "" if "remove" in request.POST else request.POST.get("text", "")
    announce(account(request), get_event(request, slug), text, basis=request.POST.get("basis", ""))
    return redirect("desk", slug)


@allow(Access.SCORER)
@require_POST
def wall_shows(request: HttpRequest, slug: str) -> HttpResponse:
    choose_wall(account(request), get_event(request, slug), request.POST.get("show", ""))
    return redirect("desk", slug)


@allow(Access.SCORER)
@require_POST
def clock(request: HttpRequest, slug: str) -> HttpResponse:
    work_clock(
        account(request),
        get_event(request, slug),
        request.POST.get("do", ""),
        minutes=_whole(request, "minutes"),
        round_id=_whole(request, "round"),
        basis=request.POST.get("basis", ""),
    )
    return redirect("desk", slug)


@allow(Access.SCORER)
@require_POST
def collect(request: HttpRequest, slug: str, match_id: int) -> HttpResponse:
    match = get_match(get_event(request, slug), match_id)
    collect_pad(
        account(request), match, last=request.POST.get("last", ""), basis=request.POST.get("basis", "")
    )
    messages.success(request, f"Table {match.table}’s score is in.")
    return redirect("desk", slug)


def _whole(request: HttpRequest, name: str) -> int:
    number = request.POST.get(name) or "0"
    if not (number.isascii() and number.isdigit() and len(number) < 10):
        raise Refused(f"Give the {name} as a whole number.")
    return int(number)
