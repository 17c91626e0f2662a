"""Who may open a page, how it answers a service's refusal, and finding what its address names."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from league.access import Access
from league.caller import VISITOR, Caller
from league.errors import Forbidden, NeedsConfirmation, Refused, TooFast
from league.models import Account, Event, Match, Round, Stage
from league.queries.visibility import published_match, published_round, visible_event
from league.services.receipts import once

View = Callable[..., HttpResponseBase]


def allow(access: Access, *, receipt: bool = True) -> Callable[[View], View]:
    """Guard a view by `access`. A refusal that no form shows becomes a message on the page before.

    An account's form is carried out once, in one transaction with its receipt. A view that is slow, or is
    safe to repeat by itself, says `receipt=False`.
    """
    once_only = receipt and access in (Access.SCORER, Access.DIRECTOR)

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, /, **route: Any) -> HttpResponseBase:
            if not access.admits(request.user):
                if not request.user.is_authenticated:
                    back = request.get_full_path() if request.method == "GET" else _came_from(request)
                    return redirect_to_login(back)
                raise PermissionDenied("This page is for directors.")
            try:
                if once_only and "csrfmiddlewaretoken" in request.POST:
                    return _once(request, partial(view, request, **route))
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


def caller(request: HttpRequest) -> Caller:
    """Return who sent a form, with its basis and any question that it answers."""
    who = request.user if isinstance(request.user, Account) else VISITOR
    basis = request.POST.get("basis") or request.GET.get("basis", "")
    return Caller(who, basis, request.POST.get("confirmed", ""))


def get_event(request: HttpRequest, slug: str) -> Event:
    if event := visible_event(request.user, slug):
        return event
    raise Http404


def get_stage(event: Event, stage_id: int) -> Stage:
    return get_object_or_404(event.stages, pk=stage_id)


def get_round(event: Event, round_id: int) -> Round:
    if (round_ := published_round(event, round_id)) is None:
        raise Http404
    return round_


def get_match(event: Event, match_id: int) -> Match:
    if (match := published_match(event, match_id)) is None:
        raise Http404
    return match


def _once(request: HttpRequest, carry_out: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """Run a POST once, and answer a repeat of it as the first was answered.

    Django masks the CSRF token anew for each copy of a page, so only a repeat has the same fields.
    """
    try:
        with once(request.user.pk, request.get_full_path(), sorted(request.POST.lists())) as receipt:
            if receipt.answer:
                messages.info(request, "That had already been sent, so it was not done a second time.")
                return redirect(receipt.answer)
            response = carry_out()
            receipt.answer = response.get("Location")
            return response
    except DatabaseError:
        list(messages.get_messages(request))  # Discards the view's word of a success that was rolled back.
        raise


def _came_from(request: HttpRequest) -> str:
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, request.get_host()) else "/"


def _ask_first(request: HttpRequest, question: NeedsConfirmation) -> HttpResponse:
    sent = [(name, value) for name, values in request.POST.lists() if name != "confirmed" for value in values]
    context = {"question": question, "sent": sent, "back": _came_from(request)}
    return render(request, "confirm.html", context)
