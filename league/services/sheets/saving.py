"""Results typed at the desk or sent through the API: first entries, corrections and going back."""

from league.errors import Refused, Stale
from league.limits import MAX_REASON_LENGTH
from league.models import Account, Agreement, Event, Game, Match, Outcome, SheetVersion
from league.queries.rounds.cards import MatchCard, match_card, seated_card
from league.queries.sheets.inputs import SheetInput, check_input, differences
from league.services.locks import changing
from league.services.permissions import require_director, require_scorer
from league.services.rounds.settling import settle
from league.services.sheets.versions import (
    SCORED,
    Status,
    add_version,
    as_read,
    judge,
    make_count,
    open_game,
    unjudged,
)
from scoring import Report

_DIRECTORS_OUTCOMES = (Outcome.RULING, Outcome.VOID, Outcome.NOT_PLAYED)


def save_sheet(
    by: Account,
    match: Match,
    sheet: SheetInput,
    *,
    base: int,
    game: int = 1,
    reason: str = "",
    overrule: bool = False,
    draft: bool = False,
    confirmed: bool = False,
) -> SheetVersion:
    """Add a version after version `base` (0 for a game's first), or return the one that already says this.

    `overrule` accepts the written final score in spite of errors. A `draft` is kept, but never counts.
    `confirmed` goes ahead with a correction that reaches matches already begun.
    """
    require_scorer(by)
    reason = " ".join(reason.split())
    if overrule or sheet.outcome in _DIRECTORS_OUTCOMES:
        require_director(by, "overrule a sheet, give a ruling, or void or clear a game")
    _may_confirm(by, confirmed)
    if len(reason) > MAX_REASON_LENGTH:
        raise Refused(f"Keep the reason to {MAX_REASON_LENGTH} letters.", field="reason")
    event = match.round.stage.event
    with changing(event):
        match = Match.objects.select_related("round__stage").get(pk=match.pk)
        match.round.stage.event = event
        card = seated_card(match)
        row = open_game(card, game)
        report = check_input(card, sheet, event.rules, game=game)
        sheet = as_read(sheet, report)
        versions = list(row.versions.all())
        if twin := _twin(by, sheet, versions, base, draft=draft):
            return twin
        twice = needs_second_typist(by, event, versions) and sheet.outcome in SCORED and not overrule
        if base != len(versions) and not (twice and base < len(versions)):
            raise _stale(versions)

        version = (
            unjudged(card, sheet, report) if draft else judge(event, card, sheet, report, overrule=overrule)
        )
        if not reason and not draft and (version.overruled or sheet.outcome == Outcome.RULING):
            raise Refused("Give the reason, for the record.", field="reason")
        version.made_by, version.reason = by, reason
        if draft:
            return add_version(row, version, report, after=len(versions), status=Status.DRAFT)
        if twice:
            return _add_for_agreement(card, row, version, sheet, report, versions, confirmed=confirmed)
        add_version(row, version, report, after=len(versions), status=Status.COUNTED)
        settle(card.match, confirmed=confirmed)
    return version


def restore_version(
    by: Account, version: SheetVersion, *, base: int, confirmed: bool = False
) -> SheetVersion:
    """Go back to an earlier version by adding a copy of it, so that the history keeps what came between."""
    require_director(by, "go back to an earlier version")
    match = version.game.match
    if version.played_by != [list(side.entrants) for side in match_card(match.pk).sides]:
        raise Refused(f"Version {version.number} was played by other teams than are seated there now.")
    return save_sheet(
        by,
        match,
        SheetInput.of(version),
        base=base,
        game=version.game.number,
        reason=f"Back to version {version.number}. {version.reason}"[:MAX_REASON_LENGTH],
        overrule=version.overruled,
        confirmed=confirmed,
    )


def confirm_version(by: Account, version: SheetVersion, *, confirmed: bool = False) -> SheetVersion:
    """Make a pending sheet count. Choosing in a dispute, or skipping a typist, takes a director."""
    require_scorer(by)
    _may_confirm(by, confirmed)
    event = version.game.match.round.stage.event
    with changing(event):
        version.refresh_from_db()
        if version.status == Status.COUNTED:
            return version
        if version.status not in (Status.PENDING, Status.DISPUTED):
            raise Refused(f"Version {version.number} is no longer waiting to be agreed.")
        if version.status == Status.DISPUTED or event.agreement == Agreement.SECOND_TYPIST:
            require_director(by, "count a sheet that is disputed, or has been typed only once")
        make_count(match_card(version.game.match_id), version, confirmed=confirmed)
    return version


def needs_second_typist(by: Account, event: Event, versions: list[SheetVersion]) -> bool:
    """Whether a sheet must be typed twice. A director's correction of a counted result need not be."""
    counted = any(one.status == Status.COUNTED and one.outcome != Outcome.NOT_PLAYED for one in versions)
    return event.agreement == Agreement.SECOND_TYPIST and not (counted and by.is_director)


def _may_confirm(by: Account, confirmed: bool) -> None:
    if confirmed:
        require_director(by, "go ahead with a correction that reaches other matches")


def _twin(
    by: Account, sheet: SheetInput, versions: list[SheetVersion], base: int, *, draft: bool
) -> SheetVersion | None:
    """The version that makes this write a repeated request, or a sheet saved unchanged."""
    for version in versions[base:] or versions[-1:]:
        own = version.made_by_id == by.pk and draft == (version.status == Status.DRAFT)
        if (own or version.status == Status.COUNTED) and SheetInput.of(version) == sheet:
            return version
    return None


def _stale(versions: list[SheetVersion]) -> Stale:
    if not versions:
        return Stale("This game has no versions yet, so start from version 0.", latest=0)
    return Stale(
        f"{versions[-1].author} saved a different sheet in the meantime. Nothing was overwritten.",
        latest=len(versions),
    )


def _add_for_agreement(
    card: MatchCard,
    game: Game,
    version: SheetVersion,
    sheet: SheetInput,
    report: Report,
    versions: list[SheetVersion],
    *,
    confirmed: bool,
) -> SheetVersion:
    waiting = [one for one in versions if one.status in (Status.PENDING, Status.DISPUTED)]
    others = [one for one in waiting if one.made_by_id != version.made_by_id]
    game.versions.filter(pk__in=[one.pk for one in waiting if one not in others]).update(
        status=Status.REPLACED
    )
    add_version(
        game, version, report, after=len(versions), status=Status.DISPUTED if others else Status.PENDING
    )
    for other in others:
        theirs = SheetInput.of(other)
        if other.score == version.score and not differences(sheet, theirs, only_shared=True):
            fuller = other if len(theirs.hands) > len(sheet.hands) else version
            make_count(card, fuller, confirmed=confirmed)
            return fuller
    game.versions.filter(pk__in=[one.pk for one in others]).update(status=Status.DISPUTED)
    return version
