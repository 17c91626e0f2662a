"""Who changed what in a match's sheets, and going back."""

from itertools import groupby

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from league.access import Access
from league.errors import Refused
from league.models import SheetVersion
from league.queries.rounds.cards import match_card
from league.queries.sheets.hand_text import tell_hands
from league.queries.sheets.inputs import SheetInput, differences, versions_shown_to
from league.services.sheets.saving import confirm_version, restore_version
from league.web.access import account, allow, get_event, get_match, is_confirmed


@allow(Access.SCORER)
def history(request: HttpRequest, slug: str, match_id: int) -> HttpResponse:
    event = get_event(request, slug)
    card = match_card(get_match(event, match_id).pk)
    seated = [list(side.entrants) for side in card.sides]
    every = (
        SheetVersion.objects.filter(game__match=match_id)
        .select_related("game", "made_by")
        .prefetch_related("hands")
        .order_by("game__number", "number")
    )
    games = []
    for game, group in groupby(every, key=lambda version: version.game):
        versions = list(group)
        shown = versions_shown_to(account(request), event, versions)
        told = [
            {
                "version": version,
                "before": before,
                "changes": differences(SheetInput.of(before), SheetInput.of(version)) if before else [],
                "hands": tell_hands(card, version) if version.played_by == seated else [],
                "reseated": version.played_by != seated,
            }
            for before, version in zip([None, *shown], shown, strict=False)
        ]
        spare = card.decided and game.number > card.next_game
        games.append({"number": game.number, "base": len(versions), "versions": told[::-1], "spare": spare})
    context = {"event": event, "card": card, "games": games, "draw_game": event.rules.is_draw_game}
    return render(request, "sheets/history.html", context)


@allow(Access.DIRECTOR)
@require_POST
def restore(request: HttpRequest, slug: str, version_id: int) -> HttpResponse:
    version = _get_version(request, slug, version_id)
    base = request.POST.get("base", "")
    if not (base.isascii() and base.isdigit() and len(base) < 9):
        raise Refused("Open the history again, and go back from there.")
    restore_version(account(request), version, base=int(base), confirmed=is_confirmed(request))
    messages.success(request, f"The sheet is back to version {version.number}.")
    return redirect("history", slug, version.game.match_id)


@allow(Access.SCORER)
@require_POST
def confirm(request: HttpRequest, slug: str, version_id: int) -> HttpResponse:
    version = _get_version(request, slug, version_id)
    confirm_version(account(request), version, confirmed=is_confirmed(request))
    messages.success(request, f"Table {version.game.match.table}’s result now counts.")
    return redirect("desk", slug)


def _get_version(request: HttpRequest, slug: str, version_id: int) -> SheetVersion:
    event = get_event(request, slug)
    return get_object_or_404(SheetVersion, game__match__round__stage__event=event, pk=version_id)
