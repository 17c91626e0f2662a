"""Hands tapped in at the table are part of their game's history. Callers hold the event's lock."""

from league.models import Game, SheetVersion
from league.queries.rounds.cards import match_card
from league.queries.sheets.inputs import SheetInput, check_input
from league.queries.sheets.tapped import standing_hands
from league.services.sheets.storing import Status, add_version, unjudged


def preserve_pad(game: Game, *, reason: str) -> SheetVersion | None:
    """Take a game's standing hands off its pad, and keep them as a version that does not count.

    Call it before the seats change or another version counts. It returns the version that it adds: none
    for an empty pad, or for hands that the table has sent in as they stand.
    """
    standing = standing_hands().filter(game=game)
    sheet = SheetInput(tuple(standing.values_list("cells", flat=True)))
    if not sheet.hands:
        return None
    standing.update(undone=True)
    sent = game.versions.filter(source=SheetVersion.Source.TABLE).last()
    if sent and SheetInput.of(sent).hands == sheet.hands:
        return None
    card = match_card(game.match_id)
    report = check_input(card, sheet, card.match.round.stage.event.rules, game=game.number, in_progress=True)
    version = unjudged(card, sheet, report)
    version.source, version.reason = SheetVersion.Source.TABLE, reason
    return add_version(game, version, report, after=game.versions.count(), status=Status.REPLACED)
