"""Hands tapped in at the table, on a link's authority. Phones resend, so each write can be repeated."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, Q, QuerySet

from league.errors import Forbidden, Refused, Stale, WrongSheet
from league.models import Event, Game, PadHand, TableLink
from league.queries.live.pads import Pad, PadState, pads_opened_by
from league.queries.sheets.inputs import SheetInput, check_input
from league.services.sheets.versions import open_game
from scoring import MAX_HANDS, Report

# Undone hands included.
MAX_ROWS = 3 * MAX_HANDS
_OPTIONAL_CELLS = ("shaker", "trump")


@dataclass(frozen=True)
class Aim:
    """The game that a write was made for, however long it then waited on the phone."""

    match: int
    game: int
    # The entrants that the phone showed, since a match can be reseated.
    entrants: Sequence[int] | None = None


def add_hand(
    by: TableLink, aim: Aim, *, key: str, number: int, cells: Mapping[str, str], replaces: str = ""
) -> None:
    """Add a hand to the pad at place `number`. The same hand from another phone is kept once.

    A different hand in that place is a clash, and is refused unless `replaces` has its key.
    """
    with holding(by):
        if _rows(by, aim).filter(key=key).exists():
            return
        try:
            pad = _open_pad(by, aim)
        except Forbidden:
            # The other phone finished the game meanwhile, and may have had this hand too.
            kept = _rows(by, aim).filter(number=number, undone=False).values_list("cells", flat=True)
            if any(_same_hand(cells, theirs) for theirs in kept):
                return
            raise
        rows = [hand.cells for hand in pad.hands]
        if number > len(rows) + 1:
            raise Stale(f"Hand {number - 1} is no longer on the pad: it was undone.", latest=len(rows))
        theirs = pad.hands[number - 1] if number <= len(rows) else None
        rows[number - 1 : number] = [dict(cells)]
        report = _check(by.event, pad, rows)
        ours = report.lines[number - 1]
        if theirs and theirs.key != replaces:
            if not _same_hand(ours.cells, theirs.cells):
                raise Stale(f"Another phone entered a different hand {number}.", latest=len(pad.hands))
            PadHand.objects.create(game=_game(pad), key=key, undone=True)
            return
        if not ours.cells:
            raise Refused("The hand is empty.", field="cells")
        if not report.ok:
            raise WrongSheet(report)

        game = _game(pad)
        ends = [report.finished and line is report.lines[-1] for line in report.lines]
        game.pad.create(
            key=key, number=number, cells=ours.cells, running=ours.running, ends_game=ends[number - 1]
        )
        if theirs:
            game.pad.filter(key=theirs.key).update(undone=True)
            for hand, line, last in [*zip(pad.hands, report.lines, ends, strict=True)][number:]:
                game.pad.filter(key=hand.key).update(running=line.running, ends_game=last)
        _wake(by, pad)


def undo_hand(by: TableLink, aim: Aim, *, key: str) -> None:
    """Take back the last hand. A hand that has not arrived yet is ignored when it does."""
    with holding(by):
        if _rows(by, aim).filter(key=key, undone=True).exists():
            return
        pad = _open_pad(by, aim)
        if any(hand.key == key for hand in pad.hands[:-1]):
            raise Stale("Another hand has been entered since, so nothing was undone.", latest=len(pad.hands))
        PadHand.objects.update_or_create(game=_game(pad), key=key, defaults={"undone": True})
        _wake(by, pad)


@contextmanager
def holding(link: TableLink) -> Iterator[None]:
    """Lock the link's event and reload it, but leave its revision: a hand alters no standings."""
    with transaction.atomic():
        event = Event.objects.select_for_update().filter(pk=link.event_id).first()
        if event is None or not TableLink.objects.filter(pk=link.pk, revoked_at=None).exists():
            raise Forbidden("This code has been revoked. Ask the desk for a new one.")
        link.event = event
        yield


def aimed_pad(link: TableLink, aim: Aim) -> Pad:
    """The pad that a write was made for. Refuses any game but one that the link opens now."""
    pad = next((pad for pad in pads_opened_by(link) if pad.card.match.pk == aim.match), None)
    if pad is None:
        raise Forbidden("This code does not open that match, or its result is already in. Ask the desk.")
    if pad.state is PadState.FINAL:
        raise Forbidden("This match’s result is in. Only the desk can change it now.")
    if aim.game != pad.game:
        raise Forbidden(f"The table is on game {pad.game}. Only the desk can change game {aim.game}.")
    if aim.entrants is not None and tuple(aim.entrants) != pad.card.entrants:
        raise Forbidden("The desk has changed who plays in this match since that was entered.")
    return pad


def _open_pad(link: TableLink, aim: Aim) -> Pad:
    pad = aimed_pad(link, aim)
    if pad.waiting:
        raise Forbidden("This game’s score has already been sent in.")
    return pad


def _rows(link: TableLink, aim: Aim) -> QuerySet[PadHand]:
    reach = Q(game__match=link.match_id) if link.match_id else Q(game__match__table=link.table)
    return PadHand.objects.filter(
        reach, game__match=aim.match, game__number=aim.game, game__match__round__stage__event=link.event
    )


def _check(event: Event, pad: Pad, rows: Sequence[Mapping[str, str]]) -> Report:
    if len(rows) > MAX_HANDS:
        raise Refused(f"A game can have {MAX_HANDS} hands at most.")
    return check_input(pad.card, SheetInput(tuple(rows)), event.rules, game=pad.game, in_progress=True)


def _same_hand(one: Mapping[str, str], other: Mapping[str, str]) -> bool:
    skipped = {cell for cell in _OPTIONAL_CELLS if cell not in one or cell not in other}
    return all(one.get(cell) == other.get(cell) for cell in {*one, *other} - skipped)


def _game(pad: Pad) -> Game:
    game = open_game(pad.card, pad.game)
    if game.pad.count() >= MAX_ROWS:
        raise Refused("This game has been changed too many times. Finish it on paper.")
    return game


def _wake(link: TableLink, pad: Pad) -> None:
    match = pad.card.match
    links = TableLink.objects.filter(Q(match=match) | Q(event=link.event, table=match.table))
    links.update(revision=F("revision") + 1)
