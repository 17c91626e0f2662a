"""Storing a version of a sheet with its hands. Nothing here settles a match."""

import json
from collections.abc import Iterable, Sequence

from league.models import Game, Hand, SheetVersion
from league.queries.rounds.cards import MatchCard
from league.queries.sheets.inputs import SheetInput
from league.services.bulk_insert import Stored, insert_rows
from scoring import Report

Status = SheetVersion.Status
_HAND_COLUMNS = (
    "number",
    "cells",
    "shaker",
    "bidder",
    "bidding_side",
    "bid_value",
    "trump",
    "made",
    "running",
)


def unjudged(card: MatchCard, sheet: SheetInput, report: Report) -> SheetVersion:
    return SheetVersion(
        outcome=sheet.outcome,
        score=list(report.score),
        winner=report.winner if sheet.winner is None else sheet.winner,
        final=sheet.final,
        findings=[
            {"severity": one.severity, "hand": one.hand, "field": one.field, "message": one.message}
            for one in report.findings
        ],
        played_by=[list(side.entrants) for side in card.sides],
    )


def add_version(
    game: Game, version: SheetVersion, report: Report, *, after: int, status: Status
) -> SheetVersion:
    """Store a version as the one after number `after`. A counted one replaces all before it."""
    if after and status == Status.COUNTED:
        game.versions.exclude(status=Status.REPLACED).update(status=Status.REPLACED)
    elif after:
        game.versions.filter(status=Status.DRAFT).update(status=Status.REPLACED)
    version.game, version.number, version.status = game, after + 1, status
    version.save()
    store_hands((version.pk, *hand) for hand in hand_rows(report))
    return version


def hand_rows(report: Report) -> list[tuple[Stored, ...]]:
    """A sheet's hands in the order of `_HAND_COLUMNS`."""
    return [
        (
            number,
            json.dumps(line.cells),
            line.shaker or "",
            line.bidder,
            line.bidding_side,
            line.bid_value,
            line.trump,
            line.made,
            json.dumps(line.running),
        )
        for number, line in enumerate(report.lines, 1)
    ]


def store_hands(hands: Iterable[Sequence[Stored]]) -> None:
    """Store hands, each given as a version's id followed by one of `hand_rows`."""
    insert_rows(Hand, ("version_id", *_HAND_COLUMNS), hands)
