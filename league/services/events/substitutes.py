"""Somebody else in a seat. The entrant still gets the result, and whoever sat there gets the hands."""

from django.db.models import QuerySet

from league.errors import Refused
from league.models import Account, Entrant, Match, Outcome, Player, Round, Seat
from league.queries.rounds.underway import begun
from league.services.club.roster import change_team
from league.services.events.entrants import check_lineup
from league.services.locks import changing, changing_club
from league.services.permissions import require_director


def substitute(
    by: Account,
    entrant: Entrant,
    player: Player,
    *,
    place: int = 1,
    round_: Round | None = None,
    for_good: bool = False,
) -> Entrant:
    """Seat `player` in a team's first or second `place`, or in a person's only one.

    That is for one round, played or not, or else for every match of the event that has not begun. `for_good`
    also changes the team itself. Putting the regular player back is one more substitution.
    """
    require_director(by, "bring in substitutes")
    with changing_club(), changing(entrant.event):
        entrant.refresh_from_db()
        if not 1 <= place <= len(entrant.lineup):
            raise Refused(f"{entrant} has no player {place}.", field="place")
        if for_good and (round_ or not entrant.team):
            raise Refused(
                "Only a team’s player, and not for one round, can be replaced for good.", field="for_good"
            )
        seats = _seats(entrant, place, round_)
        _check_free(player, seats)
        seats.update(player=player)
        if entrant.team and not round_:
            field = ("first_player", "second_player")[place - 1]
            setattr(entrant, field, player)
            if entrant.first_player == entrant.second_player:
                raise Refused(f"{player} already plays for {entrant}.", field="player")
            check_lineup(entrant)
            entrant.save(update_fields=[field])
            if for_good:
                change_team(by, entrant.team, **{field: player})
    return entrant


def _seats(entrant: Entrant, place: int, round_: Round | None) -> QuerySet[Seat]:
    seats = entrant.seats.exclude(side__match__round__status=Round.Status.SET_ASIDE)
    if entrant.team_id:
        seats = seats.filter(position__in=(0, 1) if place == 1 else (2, 3))
    if round_:
        seats = seats.filter(side__match__round=round_).exclude(side__match__table=None)
        if not seats.exists():
            raise Refused(f"{entrant} does not play in {str(round_).lower()}.", field="round")
    else:
        theirs = Match.objects.filter(pk__in=seats.values("side__match"), outcome=Outcome.NOT_PLAYED)
        seats = seats.filter(side__match__in=theirs).exclude(side__match__in=begun(theirs))
        if not entrant.team_id and not seats.exists():
            raise Refused(
                f"{entrant} has no match to come. Choose the round, once it is drawn.", field="round"
            )
    return Seat.objects.filter(pk__in=list(seats.values_list("pk", flat=True)))


def _check_free(player: Player, seats: QuerySet[Seat]) -> None:
    """Refuse a substitute who is playing. One whose own team has a bye, or has left, may fill in."""
    elsewhere = (
        Seat.objects.filter(player=player, side__match__round__in=seats.values("side__match__round"))
        .exclude(pk__in=seats)
        .exclude(side__match__table=None)
        .exclude(entrant__withdrawn=True, side__match__results=[])
    )
    if seat := elsewhere.select_related("side__match__round").first():
        match = seat.side.match
        raise Refused(
            f"{player} is already at table {match.table} in round {match.round.number}.", field="player"
        )
