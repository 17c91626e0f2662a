"""Which rounds the room is playing. A round can stay open long after its players have moved on."""

from dataclasses import dataclass

from league.models import Event, Round
from league.queries.edition_cache import once_an_edition
from league.queries.live.pads import handed_in
from league.queries.rounds.open_rounds import open_rounds
from league.queries.rounds.weeks import this_week


@dataclass(frozen=True, slots=True)
class RoundInPlay:
    round: Round
    tables: int
    out: int  # Tables that are playing tonight, or have yet to.
    has_results: bool


@once_an_edition
def rounds_in_play(event: Event) -> list[RoundInPlay]:
    """The open rounds that have a table still to be played, in playing order. A league's start this week."""
    sent, found = handed_in(event), []
    for round_ in open_rounds(event):
        tables = [card for card in round_.tables if card.seated]
        out = [card for card in tables if card.due and card.match.pk not in sent and not card.match.date]
        if out:
            has_results = any(card.match.results or card.unsettled for card in tables)
            found.append(RoundInPlay(round_.round, len(tables), len(out), has_results))
    week = this_week(event, (one.round for one in found))
    return [one for one in found if not week or one.round.day >= week[0].day]


def room_rounds(event: Event) -> list[Round]:
    """The round that each stage has reached: its latest with a result, or else its first to be played."""
    reached: dict[int, Round] = {}
    for one in rounds_in_play(event):
        if one.has_results or one.round.stage_id not in reached:
            reached[one.round.stage_id] = one.round
    return list(reached.values())


def rounds_to_time(event: Event) -> list[Round]:
    """The rounds that the desk could start a clock for, the likeliest first.

    They are the room's own, and the one after if this has results and so may be all but over.
    """
    reached = next(iter(room_rounds(event)), None)
    if reached is None:
        return []
    stage = [one for one in rounds_in_play(event) if one.round.stage_id == reached.stage_id]
    now, *later = [one for one in stage if one.round.number >= reached.number]
    rounds = [one.round for one in (now, *later[:1])] if now.has_results else [now.round]
    return rounds[::-1] if 2 * now.out < now.tables else rounds
