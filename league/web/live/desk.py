"""The one page that whoever runs the night keeps open."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from league.access import Access
from league.errors import Refused
from league.http.etags import live_headers, unless_seen
from league.http.qr_links import phone_trouble
from league.models import Agreement, Event
from league.queries.events.next_step import Step, next_step
from league.queries.live.board import TableRow, board
from league.queries.live.clock import round_clock, time_is_up
from league.queries.live.pads import PadState
from league.services.live.clock import announce, work_clock
from league.services.live.pad_results import collect_pad
from league.web.access import account, allow, get_event, get_match
from league.web.caching import get_board_event

USUAL_MINUTES = 30


@allow(Access.SCORER)
@require_safe
def desk(request: HttpRequest, slug: str) -> HttpResponse:
    event, edition = get_board_event(request, slug)

    def draw() -> HttpResponse:
        rounds = board(event)
        rows = [row for round_ in rounds for row in round_.tables]
        context = {
            "event": event,
            "rounds": rounds,
            "step": _step(event, rows),
            "waiting": [row for row in rows if row.needs_desk],
            "clock": round_clock(event),
            "time_is_up": time_is_up(event),
            "minutes": next((one.round.stage.minutes for one in rounds if one.out), None) or USUAL_MINUTES,
            "phone_trouble": phone_trouble(request),
            "in_marks": event.kept_as_all,
        }
        return render(request, "live/desk/desk.html", context)

    return unless_seen(request, live_headers(edition), draw)


def _step(event: Event, rows: Sequence[TableRow]) -> Step | None:
    """The event's next step, except that a table which keeps its own score has no sheet to type."""

    def sheet(row: TableRow) -> str:
        return reverse("sheet", args=[event.slug, row.pad.card.match.pk, row.pad.game])

    for row in rows:
        table = row.pad.card.match.table_name
        if row.pad.state is PadState.DISPUTED:
            return Step(f"Settle {table}’s dispute", sheet(row), for_director=False)
        if row.uncounted and event.agreement == Agreement.DESK:
            confirm = reverse("confirm-version", args=[event.slug, row.uncounted[0].pk])
            return Step(f"Confirm {table}’s result", confirm, post=True, for_director=False)
    step = next_step(event)
    by_phone = [row for row in rows if row.pad.hands and not (row.uncounted and row.typed_twice)]
    if step.url not in map(sheet, by_phone):
        return step
    for row in rows:
        if row not in by_phone and row.pad.card.due and not row.pad.card.match.date:
            return Step(f"Enter {row.pad.card.match.table_name}’s sheet", sheet(row), for_director=False)
    return None


@allow(Access.SCORER)
@require_POST
def announcement(request: HttpRequest, slug: str) -> HttpResponse:
    text = "" if "remove" in request.POST else request.POST.get("text", "")
    announce(account(request), get_event(request, slug), text)
    return redirect("desk", slug)


@allow(Access.SCORER)
@require_POST
def clock(request: HttpRequest, slug: str) -> HttpResponse:
    minutes = request.POST.get("minutes", "")
    if minutes and not (minutes.isascii() and minutes.isdigit() and len(minutes) < 9):
        raise Refused("Give the minutes as a whole number.")
    action = request.POST.get("do", "")
    work_clock(account(request), get_event(request, slug), action, minutes=int(minutes or 0))
    return redirect("desk", slug)


@allow(Access.SCORER)
@require_POST
def collect(request: HttpRequest, slug: str, match_id: int) -> HttpResponse:
    match = get_match(get_event(request, slug), match_id)
    collect_pad(account(request), match, last=request.POST.get("last", ""))
    messages.success(request, f"Table {match.table}’s score is in.")
    return redirect("desk", slug)
