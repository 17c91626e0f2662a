"""Saving the page of entrants: its checks and its pasted list, before the draw or after it."""

from collections.abc import Callable, Collection
from functools import partial

from league.errors import NeedsConfirmation
from league.models import Account, Entrant, Event, Player, Team
from league.queries.club.name_lists import NameList
from league.queries.visibility import published_rounds
from league.services.club.pasted_names import add_list
from league.services.events.entrants import take_attendance, with_others_changes
from league.services.events.late_arrivals import take_late_attendance
from league.services.events.withdrawals import reinstate
from league.services.locks import changing, changing_roster
from league.services.permissions import require_director


def save_who_came(
    by: Account,
    event: Event,
    *,
    came: Collection[Team | Player],
    listed: NameList,
    basis: str = "",
    confirmed: bool = False,
) -> list[Entrant]:
    """Enter those checked or listed, seating latecomers. Anyone listed who had withdrawn is brought back."""
    require_director(by, "enter teams and players")
    with changing_roster(), changing(event):
        named = add_list(by, listed)
        everyone = [*with_others_changes(event, came, basis), *named]
        kind = "team" if event.of_teams else "player"
        steps: list[Callable[[], object]] = [
            partial(reinstate, by, entrant, confirmed=confirmed)
            for entrant in event.entrants.filter(withdrawn=True, **{f"{kind}__in": named})
        ]
        if published_rounds(event).exists():
            steps.append(partial(take_late_attendance, by, event, came=everyone, confirmed=confirmed))
        else:
            steps.append(partial(take_attendance, by, event, came=everyone))
        _ask_once(steps)
        return list(event.entrants.filter(withdrawn=False))


def _ask_once(steps: list[Callable[[], object]]) -> None:
    """Carry out each step, and put all that they ask into one question."""
    questions = []
    for step in steps:
        try:
            step()
        except NeedsConfirmation as question:
            questions.append(question)
    if questions:
        effects = dict.fromkeys(effect for question in questions for effect in question.effects)
        raise NeedsConfirmation(" ".join(one.message for one in questions), effects=list(effects))
