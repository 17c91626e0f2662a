"""Who may open a page, how it answers a service's refusal, and finding what its address names."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from league.access import Access
from league.errors import Forbidden, NeedsConfirmation, Refused, TooFast
from league.models import Account, Event, Match, Round, Stage
from league.queries.visibility import published_matches, published_rounds, visible_event

View = Callable[..., HttpResponseBase]


def allow(access: Access) -> Callable[[View], View]:
    """Guard a view by `access`. A refusal that no form shows becomes a message on the page before."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, /, **route: Any) -> HttpResponseBase:
            if not access.admits(request.user):
                if not request.user.is_authenticated:
                    back = request.get_full_path() if request.method == "GET" else _came_from(request)
                    return redirect_to_login(back)
                raise PermissionDenied("This page is for directors.")
            try:
                return view(request, **route)
            except Forbidden as refusal:
                raise PermissionDenied(refusal.message) from None
            except TooFast as refusal:
                response = render(request, "errors/refused.html", {"message": refusal.message}, status=429)
                response["Retry-After"] = str(refusal.wait)
                return response
            except NeedsConfirmation as question:
                return _ask_first(request, question)
            except Refused as refusal:
                if request.method != "POST":
                    return render(request, "errors/refused.html", {"message": refusal.message}, status=409)
                messages.error(request, refusal.message)
                return redirect(_came_from(request))

        guarded.access = access  # type: ignore[attr-defined]
        return guarded

    return decorate


def account(request: HttpRequest) -> Account:
    return cast(Account, request.user)


def is_confirmed(request: HttpRequest) -> bool:
    return "confirmed" in request.POST


def get_event(request: HttpRequest, slug: str) -> Event:
    if event := visible_event(request.user, slug):
        return event
    raise Http404


def get_stage(event: Event, stage_id: int) -> Stage:
    return get_object_or_404(event.stages, pk=stage_id)


def get_round(event: Event, round_id: int) -> Round:
    round_ = get_object_or_404(published_rounds(event), pk=round_id)
    round_.stage.event = event
    return round_


def get_match(event: Event, match_id: int) -> Match:
    match = get_object_or_404(published_matches(event).select_related("round__stage"), pk=match_id)
    match.round.stage.event = event
    return match


def _came_from(request: HttpRequest) -> str:
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, request.get_host()) else "/"


def _ask_first(request: HttpRequest, question: NeedsConfirmation) -> HttpResponse:
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    context = {"question": question, "sent": sent, "back": _came_from(request)}
    return render(request, "confirm.html", context)
