"""Asking for a draw, previewing it, changing its seating and publishing it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from league.access import Access
from league.errors import Refused
from league.models import Draw, Event, Round
from league.queries.cards import RoundCard, round_cards
from league.services import draws, swaps
from league.web.access import account, allow, get_event
from league.web.forms import posted, refusals_on
from league.web.setup.forms import SwapForm


class RequestForm(forms.Form):
    first_round = forms.IntegerField(min_value=1, max_value=1000, required=False)


class MoveForm(forms.Form):
    def __init__(self, data: Any, seating: RoundCard) -> None:
        super().__init__(data)
        choices = [(card.match.pk, f"Table {card.match.table}: {card.title}") for card in seating.tables]
        self.fields["match"] = forms.TypedChoiceField(choices=choices, coerce=int)
        self.fields["table"] = forms.IntegerField(
            label="To table", min_value=1, help_text="If a match is there already, the two change tables."
        )


@allow(Access.DIRECTOR)
@require_POST
def request_draw(request: HttpRequest, slug: str, stage_id: int) -> HttpResponse:
    stage = get_object_or_404(get_event(request, slug).stages, pk=stage_id)
    form = RequestForm(request.POST)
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
    context = {"event": event, "draw": draw, "form": form, "round_cards": round_cards(draw.rounds.all())}
    return render(request, "setup/draw.html", context)


@allow(Access.DIRECTOR)
@require_POST
def publish(request: HttpRequest, slug: str, draw_id: int) -> HttpResponse:
    draw = draws.publish_draw(account(request), _get_draw(get_event(request, slug), draw_id))
    messages.success(request, f"Round {draw.first_round} is published.")
    return redirect("desk", slug)


@allow(Access.DIRECTOR)
@require_POST
def discard(request: HttpRequest, slug: str, draw_id: int) -> HttpResponse:
    draws.discard_draw(account(request), _get_draw(get_event(request, slug), draw_id))
    return redirect("desk", slug)


@allow(Access.DIRECTOR)
def change_round(request: HttpRequest, slug: str, round_id: int) -> HttpResponse:
    event = get_event(request, slug)
    rounds = Round.objects.filter(stage__event=event).exclude(status=Round.Status.SET_ASIDE)
    round_ = get_object_or_404(rounds, pk=round_id)
    seating = round_cards([round_])[0]
    swap = SwapForm(request.POST if "swap" in request.POST else None, event)
    move = MoveForm(request.POST if "move" in request.POST else None, seating)
    if swap.is_valid():
        with refusals_on(swap):
            swaps.swap_entrants(account(request), round_, **swap.cleaned_data)
            return redirect("change-round", slug, round_id)
    if move.is_valid():
        with refusals_on(move):
            match = round_.matches.get(pk=move.cleaned_data["match"])
            swaps.move_to_table(account(request), match, move.cleaned_data["table"])
            return redirect("change-round", slug, round_id)
    context = {"event": event, "round": round_, "round_card": seating, "swap": swap, "move": move}
    return render(request, "setup/round.html", context)


def _get_draw(event: Event, draw_id: int) -> Draw:
    return get_object_or_404(Draw, stage__event=event, pk=draw_id)


urlpatterns = [
    path("events/<slug:slug>/stages/<int:stage_id>/draw/", request_draw, name="request-draw"),
    path("events/<slug:slug>/draws/<int:draw_id>/", preview, name="draw"),
    path("events/<slug:slug>/draws/<int:draw_id>/publish/", publish, name="publish-draw"),
    path("events/<slug:slug>/draws/<int:draw_id>/discard/", discard, name="discard-draw"),
    path("events/<slug:slug>/rounds/<int:round_id>/change/", change_round, name="change-round"),
]
