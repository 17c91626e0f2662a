"""Asking for a draw, previewing it, changing its seating and publishing it."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from league.access import Access
from league.errors import Refused
from league.models import Draw, Event
from league.queries.rounds.brackets import previewed_bracket
from league.queries.rounds.cards import round_cards
from league.queries.rounds.underway import last_round
from league.services.rounds import draws, swaps
from league.web.access import account, allow, get_event, get_stage
from league.web.events.forms import SwapForm
from league.web.forms import posted, refusals_on


class RequestForm(forms.Form):
    first_round = forms.IntegerField(min_value=1, max_value=1000, required=False)


@allow(Access.DIRECTOR)
@require_POST
def request_draw(request: HttpRequest, slug: str, stage_id: int) -> HttpResponse:
    stage = get_stage(get_event(request, slug), stage_id)
    form = RequestForm(request.POST if "first_round" in request.POST else request.GET)
    if not form.is_valid():
        raise Refused("That is not the number of a round.")
    return redirect("draw", slug, draws.request_draw(account(request), stage, **form.cleaned_data).pk)


@allow(Access.DIRECTOR)
def preview(request: HttpRequest, slug: str, draw_id: int) -> HttpResponse:
    event = get_event(request, slug)
    draw = _get_draw(event, draw_id)
    if draw.status == Draw.Status.PUBLISHED:
        return redirect("desk", slug)
    if draw.unbuilt:
        draws.rescue_draws(Draw.objects.filter(pk=draw_id))
    form = SwapForm(posted(request), event)
    if form.is_valid():
        with refusals_on(form):
            swaps.swap_in_draw(account(request), draw, **form.cleaned_data)
            return redirect("draw", slug, draw_id)
    as_bracket = draw.stage.is_bracket and draw.status == Draw.Status.READY
    context = {
        "event": event,
        "draw": draw,
        "form": form,
        "bracket": previewed_bracket(draw) if as_bracket else None,
        "round_cards": [] if as_bracket else round_cards(draw.rounds.all()),
        "replaces": draw.first_round <= last_round(draw.stage),
    }
    return render(request, "rounds/draw.html", context)


@allow(Access.DIRECTOR)
@require_POST
def publish(request: HttpRequest, slug: str, draw_id: int) -> HttpResponse:
    draw = draws.publish_draw(account(request), _get_draw(get_event(request, slug), draw_id))
    what = draw.stage.name if draw.stage.is_bracket else f"Round {draw.first_round}"
    messages.success(request, f"{what} is published.")
    return redirect("desk", slug)


@allow(Access.DIRECTOR)
@require_POST
def discard(request: HttpRequest, slug: str, draw_id: int) -> HttpResponse:
    draws.discard_draw(account(request), _get_draw(get_event(request, slug), draw_id))
    return redirect("desk", slug)


def _get_draw(event: Event, draw_id: int) -> Draw:
    return get_object_or_404(Draw, stage__event=event, pk=draw_id)
