"""The director's own changes to a seating, before or after it is published."""

from collections.abc import Iterable

from league.errors import Refused
from league.models import Account, Draw, Entrant, Match, Outcome, Round, Seat, SheetVersion
from league.queries.cards import round_cards
from league.services.access import require_director
from league.services.revisions import changing
from league.services.seating import describe_draw, seatings_of


def swap_entrants(by: Account, round_: Round, one: Entrant, other: Entrant) -> None:
    """Two teams or people change places in one round."""
    require_director(by, "change the seating")
    with changing(round_.stage.event):
        if round_.stage.is_bracket:
            raise Refused("A bracket’s places follow from its seeds. Swap the two in the whole draw instead.")
        ours, theirs = _seats(round_, one), _seats(round_, other)
        if ours and theirs and ours[0].side.match.pool != theirs[0].side.match.pool:
            raise Refused(f"{one} and {other} are in different pools. Swap them in the whole draw instead.")
        _exchange(one, other, [round_])
        if round_.draw and round_.status == Round.Status.PREVIEW:
            _describe_again(round_.draw)


def swap_in_draw(by: Account, draw: Draw, one: Entrant, other: Entrant) -> None:
    """Two teams or people take each other's place in every round of a draw that is not yet published."""
    require_director(by, "change the seating")
    with changing(draw.stage.event):
        draw.refresh_from_db()
        if draw.status != Draw.Status.READY:
            raise Refused("Only a draw that is being previewed can be changed as a whole.")
        drawn = {entrant for entrant, _ in draw.field}
        if stranger := next((entrant for entrant in (one, other) if entrant.pk not in drawn), None):
            raise Refused(f"{stranger} is not in this draw.")
        _exchange(one, other, draw.rounds.all(), partial=True)
        places = {one.pk: other.pk, other.pk: one.pk}
        draw.field = [(places.get(entrant, entrant), pool) for entrant, pool in draw.field]
        _describe_again(draw)


def move_to_table(by: Account, match: Match, table: int) -> Match:
    """If another match is at that table in the same turn, the two change tables."""
    require_director(by, "change the seating")
    with changing(match.round.stage.event):
        match.refresh_from_db()
        if match.table is None:
            raise Refused("A bye has no table.", field="table")
        if not 1 <= table <= 2000:
            raise Refused("A table’s number is from 1 to 2,000.", field="table")
        match.round.matches.filter(table=table, turn=match.turn).update(table=match.table)
        match.table = table
        match.save(update_fields=["table"])
    return match


def _seats(round_: Round, entrant: Entrant) -> list[Seat]:
    return list(entrant.seats.filter(side__match__round=round_).select_related("side__match"))


def _exchange(one: Entrant, other: Entrant, rounds: Iterable[Round], *, partial: bool = False) -> None:
    """With `partial`, either may be missing from a round, as a seed who rests is from a bracket's first."""
    if one == other:
        raise Refused("Choose two different names to swap.", field="other")
    for round_ in rounds:
        moves = [(_seats(round_, one), other), (_seats(round_, other), one)]
        for (seats, _), entrant in zip(moves, (one, other), strict=True):
            if not seats and not partial:
                raise Refused(f"{entrant} is not in {str(round_).lower()}.")
            if seats and _has_begun(seats[0].side.match):
                raise Refused(f"{entrant} already has a result in {str(round_).lower()}, so cannot be moved.")
        # Substitutes move with their team.
        players = {seats[0].entrant_id: [seat.player_id for seat in seats] for seats, _ in moves if seats}
        for seats, newcomer in moves:
            for seat, player in zip(seats, players.get(newcomer.pk, newcomer.lineup), strict=False):
                Seat.objects.filter(pk=seat.pk).update(entrant=newcomer, player=player)


def _has_begun(match: Match) -> bool:
    sheets = SheetVersion.objects.filter(game__match=match).exclude(status=SheetVersion.Status.REPLACED)
    return sheets.exclude(outcome=Outcome.NOT_PLAYED).exists()


def _describe_again(draw: Draw) -> None:
    draw.notes = describe_draw(draw, seatings_of(round_cards(draw.rounds.all())))
    draw.save(update_fields=["notes", "field"])
