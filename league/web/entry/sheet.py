"""The entry grid: checked as it is typed, and saving moves on to the next missing table."""

from dataclasses import asdict, dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from league.access import Access
from league.errors import NeedsConfirmation, Refused, Stale, WrongSheet
from league.models import Event, Outcome, SheetVersion
from league.queries.cards import MatchCard, RoundCard, match_card, round_cards
from league.queries.hands import tell_hands
from league.queries.progress import table_name
from league.queries.sheets import (
    Written,
    check_written,
    differences,
    engine_sheet,
    game_versions,
    score_text,
    versions_shown_to,
)
from league.services.sheets import save_sheet
from league.web.access import account, allow, get_event, get_match, is_confirmed
from league.web.entry.form import SheetForm
from league.web.entry.keys import Column, columns
from league.web.forms import posted
from scoring import Report, mend

Status = SheetVersion.Status
SPARE_ROWS = 3
FEWEST_ROWS = 10
MOST_SUSPECTS = 6


@dataclass(frozen=True)
class Opened:
    """A game's sheet, as this person finds it."""

    event: Event
    card: MatchCard
    game: int
    columns: list[Column]
    versions: list[SheetVersion]
    start: Written
    form: SheetForm


@allow(Access.SCORER)
@never_cache
def sheet(request: HttpRequest, slug: str, match_id: int, game: int) -> HttpResponse:
    opened = _open(request, slug, match_id, game)
    form = opened.form
    trouble: dict[str, Any] = {}
    if form.is_valid():
        try:
            version = save_sheet(
                account(request),
                opened.card.match,
                form.written(),
                game=game,
                base=form.cleaned_data["base"],
                reason=form.cleaned_data["reason"],
                overrule="overrule" in request.POST,
                draft="draft" in request.POST,
                confirmed=is_confirmed(request),
            )
        except Stale as stale:
            trouble = _conflict(request, opened, stale)
        except NeedsConfirmation as question:
            trouble = {"question": question}
        except WrongSheet:
            trouble = {"wrong": True}
        except Refused as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
        else:
            return _move_on(request, opened, version)
    return _page(request, opened, trouble)


@allow(Access.SCORER)
@require_POST
def check(request: HttpRequest, slug: str, match_id: int, game: int) -> HttpResponse:
    """What the engine makes of the grid as it stands. Nothing is saved."""
    opened = _open(request, slug, match_id, game)
    if opened.form.non_field_errors():
        return JsonResponse({"message": opened.form.non_field_errors()[0]}, status=400)
    written = opened.form.written()
    report = _check(opened, written)
    as_typed = engine_sheet(opened.card, written, game=game)
    suspects = report.suspects[:MOST_SUSPECTS]
    return JsonResponse(
        {
            "lines": [
                {"shaker": line.shaker, "made": line.made, "running": line.running} for line in report.lines
            ],
            "next_shaker": report.next_shaker or (None if written.hands else _first_shaker(opened)),
            "score": report.score,
            "ok": report.ok,
            "findings": [
                {"hand": one.hand, "field": one.field, "error": one.is_error} for one in report.findings
            ],
            "suspects": [
                {"hand": one.hand, "field": one.field, "rows": mended.rows, "final": mended.final}
                for one, mended in ((one, mend(as_typed, one)) for one in suspects)
            ],
            "ambiguous": report.ambiguous,
            "html": render_to_string("entry/_verdict.html", _verdict(opened, report)),
        }
    )


def _open(request: HttpRequest, slug: str, match_id: int, game: int) -> Opened:
    event = get_event(request, slug)
    card = match_card(get_match(event, match_id).pk)
    if not card.seated or not 1 <= game <= card.match.round.best_of:
        raise Refused(
            "There is no such game to enter. A bye has none, nor does a match that awaits its teams."
        )
    viewer = account(request)
    versions = list(game_versions(card.match, game).select_related("made_by"))
    shown = [one for one in versions_shown_to(viewer, event, versions) if one.status != Status.REPLACED]
    cleared = not shown or shown[-1].outcome == Outcome.NOT_PLAYED
    start = Written() if cleared else Written.of(shown[-1])
    grid = columns(card, event.rules)
    form = SheetForm(
        posted(request), card, grid, start=start, base=len(versions), for_director=viewer.is_director
    )
    return Opened(event, card, game, grid, [] if cleared else shown, start, form)


def _check(opened: Opened, written: Written) -> Report:
    rules = opened.event.rules
    return check_written(opened.card, written, rules, game=opened.game, in_progress=written.final is None)


def _first_shaker(opened: Opened) -> str | None:
    return "NESW"[opened.card.match.first_shaker] if opened.game == 1 else None


def _verdict(opened: Opened, report: Report) -> dict[str, Any]:
    return {
        "report": report,
        "suspects": report.suspects[:MOST_SUSPECTS],
        "sides": list(zip(opened.card.sides, report.score, strict=False)),
        "in_marks": opened.event.kept_as_all,
    }


def _conflict(request: HttpRequest, opened: Opened, stale: Stale) -> dict[str, Any]:
    theirs = game_versions(opened.card.match, opened.game).last()
    if theirs is None:
        opened.form.add_error(None, stale.message)
        return {}
    typed = opened.form.written()
    report = _check(opened, typed)
    ours = Written(tuple(line.cells for line in report.lines), typed.final, typed.outcome, typed.winner)
    other = Written.of(theirs)
    return {
        "stale": stale,
        "theirs": theirs,
        "their_hands": tell_hands(opened.card, theirs),
        "differences": differences(ours, other, only_shared=True),
    }


def _page(request: HttpRequest, opened: Opened, trouble: dict[str, Any]) -> HttpResponse:
    form, card, rules = opened.form, opened.card, opened.event.rules
    written = form.written() if form.is_bound else opened.start
    rows = [*form.rows, *[{}] * max(SPARE_ROWS, FEWEST_ROWS - len(form.rows))]
    latest = opened.versions[-1] if opened.versions else None
    disputed = [one for one in opened.versions if one.status == Status.DISPUTED]
    context = {
        "event": opened.event,
        "card": card,
        "game": opened.game,
        "form": form,
        "columns": opened.columns,
        "rows": [[(column, row.get(column.name, "")) for column in opened.columns] for row in rows],
        "latest": latest,
        "dispute": disputed[-2:] if len(disputed) > 1 else [],
        "round_card": round_cards([card.match.round])[0],
        "draw_game": rules.is_draw_game,
        "keypad": {
            "columns": [asdict(column) for column in opened.columns],
            "names": {} if rules.is_draw_game else {"NESW"[seat.position]: seat.name for seat in card.seats},
            "final_length": 3 if rules.target >= 100 else 0,
            "scoring": rules.scoring,
        },
        **_verdict(opened, _check(opened, written)),
        **trouble,
    }
    if len(disputed) > 1:
        context["differences"] = differences(*map(Written.of, disputed[-2:]), only_shared=True)
    return render(request, "entry/sheet.html", context)


def _move_on(request: HttpRequest, opened: Opened, version: SheetVersion) -> HttpResponse:
    slug, match = opened.event.slug, opened.card.match
    if version.status == Status.DISPUTED:
        return redirect("sheet", slug, match.pk, opened.game)
    round_ = round_cards([match.round])[0]
    here = next(card for card in round_.tables if card.match.pk == match.pk)
    game = f", game {opened.game}" if match.round.best_of > 1 else ""
    saved = f"{table_name(match).capitalize()}{game} saved: {_summary(here, version)}"
    if game and here.match.winner is not None and version.outcome == Outcome.PLAYED:
        saved += f" The match goes to {here.sides[here.match.winner].name}."
    messages.success(request, saved)
    if following := _next_missing(round_, here, opened.event, request):
        return redirect("sheet", slug, following.match.pk, following.next_game)
    return redirect(reverse("desk", args=[slug]))


def _summary(card: MatchCard, version: SheetVersion) -> str:
    score = score_text(sorted(version.score, reverse=True)) or version.get_outcome_display().lower()
    if version.status == Status.DRAFT:
        return "kept as a draft, which does not count."
    result = f"{score}." if version.winner is None else f"{card.sides[version.winner].name} won, {score}."
    return result if version.status == Status.COUNTED else f"{result} It counts once it is agreed."


def _next_missing(
    round_: RoundCard, after: MatchCard, event: Event, request: HttpRequest
) -> MatchCard | None:
    """This match's next game, or else the next table round the room that this person can type.

    A match that is put off to another day has no sheet in this pile.
    """
    tables = [card for card in round_.tables if card.match.date == after.match.date]
    here = tables.index(after)
    for card in (*tables[here:], *tables[:here]):
        if card.due and not card.unsettled:
            return card
        if card.due and card.unsettled == Status.PENDING:
            versions = list(game_versions(card.match, card.next_game))
            if len(versions_shown_to(account(request), event, versions)) < len(versions):
                return card
    return None


urlpatterns = [
    path("events/<slug:slug>/matches/<int:match_id>/games/<int:game>/", sheet, name="sheet"),
    path("events/<slug:slug>/matches/<int:match_id>/games/<int:game>/check/", check, name="check-sheet"),
]
