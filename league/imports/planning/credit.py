"""Giving a team's players the games that it played while the club had only the team's name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.db.models import Q

from league.imports.planning.names import LINEUP_COLUMNS, PlayerDraft, TeamDraft
from league.models import Entrant, Event, Outcome, Seat
from scoring.words import listed


@dataclass
class Credit:
    team: TeamDraft
    events: list[Event] = field(default_factory=list)
    matches: set[int] = field(default_factory=set)
    places: list[tuple[int, str, PlayerDraft]] = field(default_factory=list)  # An entrant's id and field.
    seats: list[tuple[int, PlayerDraft]] = field(default_factory=list)

    def __str__(self) -> str:
        players = listed(dict.fromkeys(str(player) for _, _, player in self.places), "and")
        count = len(self.matches)
        return f"{players}: {count:,} earlier {'game' if count == 1 else 'games'} of {self.team}"


def find_credits(teams: Iterable[TeamDraft]) -> Iterator[Credit]:
    """What each team's players could be credited with. Nobody is put in an event twice."""
    credits = {team.row.pk: Credit(team) for team in teams if team.row.pk and team.players}
    unfilled = Entrant.objects.filter(Q(first_player=None) | Q(second_player=None), team__isnull=False)
    entrants = [one for one in unfilled.select_related("event") if one.team_id in credits]
    if not entrants:
        return
    present: defaultdict[int, set[object]] = defaultdict(set)
    empty: defaultdict[int, list[tuple[int, int, int, str]]] = defaultdict(list)
    seats = Seat.objects.published().filter(entrant__event__in=unfilled.values("event"))
    fields = ("entrant__event", "entrant", "player", "pk", "position", "side__match", "side__match__outcome")
    for event, entrant_id, player_id, *seat in seats.values_list(*fields).iterator():
        if player_id:
            present[event].add(player_id)
        else:
            empty[entrant_id].append(tuple(seat))
    for entrant in entrants:
        credit, there = credits[entrant.team_id or 0], present[entrant.event_id]
        free = [one for one in credit.team.players if (one.row.pk or one) not in there | {*entrant.lineup}]
        vacant = [across for across, player in enumerate(entrant.lineup) if player is None]
        for across, player in zip(vacant, free, strict=False) if empty[entrant.pk] else ():
            there.add(player.row.pk or player)
            credit.events.append(entrant.event)
            credit.places.append((entrant.pk, LINEUP_COLUMNS[across], player))
            for pk, position, match, outcome in empty[entrant.pk]:
                if position // 2 == across:
                    credit.seats.append((pk, player))
                    credit.matches |= set() if outcome in (Outcome.BYE, Outcome.NOT_PLAYED) else {match}
    yield from (credit for credit in credits.values() if credit.matches)
