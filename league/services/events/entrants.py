"""Who is in an event."""

import random
from collections.abc import Collection
from typing import Any

from django.db.models import Max, Q

from league.errors import Refused
from league.limits import MAX_ENTRANTS
from league.models import Account, Entrant, Event, Player, Team
from league.services.club.pasted_names import add_listed_players, add_listed_teams, find_or_add_team
from league.services.locks import changing, changing_club
from league.services.permissions import require_director
from league.services.rounds.draws import discard_open_draws
from league.services.rounds.table_numbers import keep_fixed_tables
from league.services.validation import save_valid, set_fields
from scoring.words import counted

ENTRANT_FIELDS = ("seed", "fixed_table")


def enter(by: Account, event: Event, member: Team | Player, **fields: Any) -> Entrant:
    require_director(by, "enter teams and players")
    with changing(event):
        return _enter(event, member, fields)


def take_attendance(
    by: Account, event: Event, *, came: Collection[Team | Player] | None = None, names: str = ""
) -> list[Entrant]:
    """Enter those in `came` and in the pasted list of `names`. If `came` is given, the rest are taken out."""
    require_director(by, "enter teams and players")
    with changing_club(), changing(event):
        listed = add_listed_teams(by, names) if event.of_teams else add_listed_players(by, names)
        members = [*(came or ()), *listed]
        if came is not None:
            for entrant in event.entrants.select_related("team", "player"):
                if (entrant.team or entrant.player) not in members:
                    _remove(entrant)
        return [_enter(event, member, {}) for member in dict.fromkeys(members)]


def draw_partners(
    by: Account, event: Event, players: Collection[Player], *, seed: int | None = None
) -> list[Entrant]:
    """Enter these people as teams drawn by lot for the whole event. Drawing again replaces their teams."""
    require_director(by, "draw partners")
    people = sorted(set(players), key=lambda player: player.pk)
    if not event.of_teams:
        raise Refused(f"{event} ranks each person, so it has no teams to draw.")
    if not people or len(people) % 2:
        raise Refused(
            f"{counted(len(people), 'person', 'people')} cannot be made into teams of two. "
            "Tick an even number, or play rotating partners, which takes any number from 4.",
            field="players",
        )
    random.Random(seed).shuffle(people)
    with changing_club(), changing(event):
        theirs = Q(first_player__in=people) | Q(second_player__in=people)
        for entrant in event.entrants.filter(theirs, withdrawn=False):
            _remove(entrant)
        newest = Team.objects.aggregate(last=Max("pk"))["last"] or 0
        teams = [find_or_add_team(by, "", people[first : first + 2]) for first in range(0, len(people), 2)]
        # A pair made for one night is not offered on the next.
        Team.objects.filter(pk__gt=newest).update(active=False)
        return [_enter(event, team, {}) for team in teams]


def change_entrant(by: Account, entrant: Entrant, **fields: Any) -> Entrant:
    """Change an entrant. A fixed table takes effect at once, in each match that has not begun."""
    require_director(by, "change entrants")
    with changing(entrant.event):
        entrant.refresh_from_db()
        set_fields(entrant, fields, ENTRANT_FIELDS)
        save_valid(entrant)
        if entrant.fixed_table:
            for stage in entrant.event.stages.all():
                keep_fixed_tables(stage)
    return entrant


def remove_entrant(by: Account, entrant: Entrant) -> None:
    require_director(by, "take entrants out")
    with changing(entrant.event):
        _remove(entrant)


def check_lineup(entrant: Entrant) -> None:
    """Refuse a lineup in which somebody would play for two teams in one event."""
    others = entrant.event.entrants.filter(withdrawn=False).exclude(pk=entrant.pk)
    for player in filter(None, (entrant.first_player, entrant.second_player)):
        if other := others.filter(Q(first_player=player) | Q(second_player=player)).first():
            raise Refused(f"{player} cannot play for both {other} and {entrant}.")


def _enter(event: Event, member: Team | Player, fields: dict[str, Any]) -> Entrant:
    if isinstance(member, Team) != event.of_teams:
        kind = "teams" if event.of_teams else "people"
        raise Refused(f"{event} is for {kind}, so {member} cannot be entered.")
    kind = "team" if isinstance(member, Team) else "player"
    if entrant := event.entrants.filter(**{kind: member}).first():
        return entrant
    if event.entrants.count() >= MAX_ENTRANTS:
        raise Refused(f"An event can have {MAX_ENTRANTS:,} entrants at most.")
    entrant = Entrant(event=event, **{kind: member})
    if isinstance(member, Team):
        entrant.first_player, entrant.second_player = member.first_player, member.second_player
        check_lineup(entrant)
    set_fields(entrant, fields, ENTRANT_FIELDS)
    discard_open_draws(event)
    return save_valid(entrant)


def _remove(entrant: Entrant) -> None:
    discard_open_draws(entrant.event)
    if entrant.seats.exists():
        raise Refused(
            f"{entrant} is in a published round, so cannot just be taken out. Withdraw them instead."
        )
    entrant.delete()
