"""Results typed at the desk or sent through the API: first entries, corrections and going back."""

from typing import Any

from django.db.models import Exists

from league.errors import Refused, Stale
from league.limits import MAX_REASON_LENGTH
from league.models import Account, Agreement, Event, Game, Match, Outcome, SheetVersion
from league.queries.rounds.cards import MatchCard, match_card, seated_card
from league.queries.sheets.inputs import SheetInput, check_input, standing_result, version_differences
from league.queries.sheets.seating import require_seating, was_reseated
from league.queries.sheets.tapped import is_unfinished_pad, unsent_by_game
from league.services.locks import changing
from league.services.permissions import require_director, require_scorer
from league.services.rounds.settling import settle
from league.services.sheets.questions import SheetQuestion, asking_a_director, replacement
from league.services.sheets.storing import add_version, unjudged
from league.services.sheets.tapped import TappedGames, clear_pads, lay_on_pad, preserve_pad, tapped_effect
from league.services.sheets.versions import SCORED, Status, as_read, judge, make_count, open_game
from scoring import Report

_DIRECTORS_OUTCOMES = (Outcome.RULING, Outcome.VOID, Outcome.NOT_PLAYED)


def save_sheet(
    by: Account,
    match: Match,
    sheet: SheetInput,
    *,
    base: int,
    game: int = 1,
    basis: str = "",
    reason: str = "",
    overrule: bool = False,
    draft: bool = False,
    confirmed: bool = False,
    tapped_to_next_game: bool = False,
    ask_to_replace: bool = False,
) -> SheetVersion:
    """Add a version after version `base` (0 for a game's first), or return the one that already says this.

    `overrule` accepts the written final score in spite of errors. A `draft` is kept, but never counts.
    It asks first if it reaches matches already begun; with a `basis`, if the table's phone has hands; and
    with `ask_to_replace`, if it changes a counted result. `confirmed` answers all three. The phone's hands
    are kept in the history, and with `tapped_to_next_game` they become the match's next game.
    """
    reason = " ".join(reason.split())
    _require_allowed(by, sheet, reason, overrule=overrule)
    event = match.round.stage.event
    with changing(event):
        card, row, versions, tapped = _open(event, match.pk, game, basis)
        report = check_input(card, sheet, event.rules, game=game)
        sheet = as_read(sheet, report)
        twin = _twin(by, sheet, versions, base, draft=draft)
        if twin and not (game in tapped and base == len(versions) and not draft):
            if reason in ("", twin.reason) or twin != versions[-1]:
                return twin
            # Only the reason is new, and it is recorded like any other change.
            base, overrule = len(versions), overrule or (twin.overruled and by.is_director)
        twice = needs_second_typist(by, event, versions) and sheet.outcome in SCORED and not overrule
        if base != len(versions) and not (twice and base < len(versions)):
            raise stale_base(versions)

        if draft:
            version = unjudged(card, sheet, report)
            version.made_by, version.reason = by, reason
            return add_version(row, version, report, after=len(versions), status=Status.DRAFT)
        version = judge(event, card, sheet, report, overrule=overrule)
        version.made_by, version.reason = by, reason
        if not reason and (version.overruled or sheet.outcome == Outcome.RULING):
            raise Refused("Give the reason, for the record.", field="reason")

        effects = replacement(card, versions, version) if ask_to_replace and not twice else []
        if game in tapped:
            effects += [tapped_effect(card, tapped[game])] if basis and not tapped_to_next_game else []
            preserve_pad(row, reason="These hands were on the table’s phone when the desk saved a sheet.")
            versions = list(row.versions.all())
        with asking_a_director(by, effects, confirmed=confirmed) as far:
            if twice:
                version = _add_for_agreement(card, row, version, report, versions, confirmed=far)
            else:
                add_version(row, version, report, after=len(versions), status=Status.COUNTED)
                settle(card.match, confirmed=far)
        next_game, closed = clear_pads(version, tapped, carry_over=tapped_to_next_game)
        effects += closed if basis else []
        if effects and not confirmed:
            raise SheetQuestion(effects, next_game=next_game)
    return version


def restore_version(
    by: Account, version: SheetVersion, *, base: int, basis: str = "", confirmed: bool = False
) -> SheetVersion:
    """Go back to an earlier version by adding a copy of it, so that the history keeps what came between.

    The hands of a game that was not over go back on the table's phone, and the result is cleared.
    """
    require_director(by, "go back to an earlier version")
    game = version.game
    event = game.match.round.stage.event
    with changing(event):
        card, sheet = match_card(game.match_id), SheetInput.of(version)
        require_seating(basis, card)
        if was_reseated(card, version):
            raise Refused(f"Version {version.number} was played by other teams than are seated there now.")
        to_pad, latest = is_unfinished_pad(card, version), game.versions.count()
        why = "Its hands are on the table’s phone again." if to_pad else version.reason
        restored = save_sheet(
            by,
            game.match,
            SheetInput(outcome=Outcome.NOT_PLAYED) if to_pad else sheet,
            base=base,
            game=game.number,
            basis=basis,
            reason=f"Back to version {version.number}. {why}"[:MAX_REASON_LENGTH],
            overrule=version.overruled,
            confirmed=confirmed,
            ask_to_replace=to_pad,
        )
        if to_pad and (restored.number > latest or base == latest):
            lay_on_pad(game, check_input(card, sheet, event.rules, game=game.number, in_progress=True))
    return restored


def confirm_version(
    by: Account, version: SheetVersion, *, basis: str = "", confirmed: bool = False
) -> SheetVersion:
    """Make a pending sheet count. Choosing in a dispute, or skipping a typist, takes a director."""
    require_scorer(by)
    event = version.game.match.round.stage.event
    with changing(event):
        card = match_card(version.game.match_id)
        require_seating(basis, card)
        version.refresh_from_db()
        if version.status == Status.COUNTED:
            return version
        if version.status not in (Status.PENDING, Status.DISPUTED):
            raise Refused(f"Version {version.number} is no longer waiting to be agreed.")
        if version.status == Status.DISPUTED or event.agreement == Agreement.SECOND_TYPIST:
            require_director(by, "count a sheet that is disputed, or has been typed only once")
        with asking_a_director(by, [], confirmed=confirmed) as far:
            make_count(card, version, confirmed=far)
    return version


def discard_draft(by: Account, version: SheetVersion, *, basis: str = "") -> SheetVersion:
    """Set a draft aside. It stays in the history, and whatever counted before still does."""
    require_scorer(by)
    with changing(version.game.match.round.stage.event):
        require_seating(basis, match_card(version.game.match_id))
        version.refresh_from_db()
        if version.status not in (Status.DRAFT, Status.REPLACED):
            raise Refused(f"Version {version.number} is not a draft.")
        version.status = Status.REPLACED
        version.save(update_fields=["status"])
    return version


def needs_second_typist(by: Account, event: Event, versions: list[SheetVersion]) -> bool:
    """Whether a sheet must be typed twice. A director's correction of a counted result need not be."""
    return event.agreement == Agreement.SECOND_TYPIST and not (standing_result(versions) and by.is_director)


def _require_allowed(by: Account, sheet: SheetInput, reason: str, *, overrule: bool) -> None:
    require_scorer(by)
    if overrule or sheet.outcome in _DIRECTORS_OUTCOMES:
        require_director(by, "overrule a sheet, give a ruling, or void or clear a game")
    if len(reason) > MAX_REASON_LENGTH:
        raise Refused(f"Keep the reason to {MAX_REASON_LENGTH} letters.", field="reason")


def _open(
    event: Event, match_id: int, game: int, basis: str
) -> tuple[MatchCard, Game, list[SheetVersion], TappedGames]:
    """Read under the lock a match, its game, that game's versions and the hands on the table's phone."""
    begun = Exists(Game.objects.filter(match=match_id))
    match: Any = Match.objects.select_related("round__stage").annotate(begun=begun).get(pk=match_id)
    match.round.stage.event = event
    card = seated_card(match)
    require_seating(basis, card)
    row = open_game(card, game)
    if not match.begun:
        return card, row, [], {}
    return card, row, list(row.versions.all()), unsent_by_game(match)


def _twin(
    by: Account, sheet: SheetInput, versions: list[SheetVersion], base: int, *, draft: bool
) -> SheetVersion | None:
    """The version that makes this write a repeated request, or a sheet saved unchanged."""
    for version in versions[base:] or versions[-1:]:
        if version.status == Status.REPLACED and version == versions[-1]:
            continue  # It was discarded, so saving the same again is news.
        own = version.made_by_id == by.pk and draft == (version.status == Status.DRAFT)
        if (own or version.status == Status.COUNTED) and SheetInput.of(version) == sheet:
            return version
    return None


def stale_base(versions: list[SheetVersion]) -> Stale:
    """The refusal of a write that did not start from the last of these versions."""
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
        if not version_differences(version, other):
            fuller = other if other.hands.count() > len(report.lines) else version
            make_count(card, fuller, confirmed=confirmed)
            return fuller
    game.versions.filter(pk__in=[one.pk for one in others]).update(status=Status.DISPUTED)
    return version
