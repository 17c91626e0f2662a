"""The club's players and teams."""

from typing import Any

from django.db.models import ProtectedError, Q, QuerySet

from league.errors import Refused
from league.limits import MAX_NAME_LENGTH
from league.models import Account, Entrant, Event, Player, Seat, Team
from league.names import initials
from league.names import name_key as name_key
from league.services.locks import changing_club, raise_revisions
from league.services.permissions import require_director
from league.services.validation import save_valid, set_fields

PLAYER_FIELDS = ("name", "tag", "email", "phone", "shown_as", "active")
TEAM_FIELDS = ("name", "first_player", "second_player", "active")


def add_player(by: Account, **fields: Any) -> Player:
    require_director(by, "add players")
    with changing_club():
        return _save_player(Player(), fields)


def change_player(by: Account, player: Player, **fields: Any) -> Player:
    require_director(by, "change players")
    with changing_club():
        player.refresh_from_db()
        _save_player(player, fields)
        _show_new_name(player)
    return player


def remove_player(by: Account, player: Player) -> None:
    require_director(by, "remove players")
    try:
        with changing_club():
            player.delete()
    except ProtectedError:
        raise Refused(
            f"{player} is in a team or an event, so must stay on record. Untick “still plays” instead."
        ) from None


def merge_players(by: Account, *, keep: Player, drop: Player) -> Player:
    require_director(by, "merge players")
    if keep == drop:
        raise Refused("Choose two different records to merge.", field="drop")
    with changing_club():
        keep.refresh_from_db()
        drop.refresh_from_db()
        if team := (_teams_of(keep) & _teams_of(drop)).first():
            raise Refused(f"{keep} and {drop} are partners in {team}, so they are two people.", field="drop")
        if event := _events_of(keep).filter(pk__in=_events_of(drop)).first():
            raise Refused(f"{keep} and {drop} both played in {event}, so they are two people.", field="drop")
        for model in (Team, Entrant):
            model.objects.filter(first_player=drop).update(first_player=keep)
            model.objects.filter(second_player=drop).update(second_player=keep)
        Entrant.objects.filter(player=drop).update(player=keep)
        Seat.objects.filter(player=drop).update(player=keep)
        drop.delete()
        _save_player(keep, {"email": keep.email or drop.email, "phone": keep.phone or drop.phone})
        _show_new_name(keep)
    return keep


def add_team(by: Account, **fields: Any) -> Team:
    """Add a team. With no name, it goes by its players' names."""
    require_director(by, "add teams")
    with changing_club():
        return _save_team(Team(named_for_players=True), fields)


def change_team(by: Account, team: Team, **fields: Any) -> Team:
    """Change a team. New players count from its next event; within an event, use a substitute."""
    require_director(by, "change teams")
    with changing_club():
        team.refresh_from_db()
        _save_team(team, fields)
        undrawn = team.entries.filter(seats=None)
        Entrant.objects.filter(pk__in=undrawn).update(
            first_player=team.first_player, second_player=team.second_player
        )
        raise_revisions(Event.objects.filter(entrants__team=team))
    return team


def remove_team(by: Account, team: Team) -> None:
    require_director(by, "remove teams")
    try:
        with changing_club():
            team.delete()
    except ProtectedError:
        raise Refused(
            f"{team} is in an event, so must stay on record. Untick “still plays” instead."
        ) from None


def _save_player(player: Player, fields: dict[str, Any]) -> Player:
    set_fields(player, fields, PLAYER_FIELDS)
    if not player.name:
        raise Refused("A player needs a name.", field="name")
    player.key = name_key(str(player))
    if Player.objects.filter(key=player.key).exclude(pk=player.pk).exists():
        raise Refused(
            f"The club already has {player}. If this is somebody else, add a word to tell them apart, "
            "such as a town or a nickname.",
            field="tag",
        )
    player.public_name = str(player)[:100]
    save_valid(player)
    if player.shown_as != Player.ShownAs.NAME:
        player.public_name = _veiled_name(player)
        player.save(update_fields=["public_name"])
    return player


def _veiled_name(player: Player) -> str:
    if player.shown_as == Player.ShownAs.ANONYMOUS:
        return f"Player {player.pk}"
    letters = initials(player.name)
    taken = Player.objects.filter(public_name=letters).exclude(pk=player.pk).exists()
    return f"{letters} ({player.pk})" if taken else letters


def _save_team(team: Team, fields: dict[str, Any]) -> Team:
    shown = team.name
    set_fields(team, fields, TEAM_FIELDS)
    partners = " & ".join(player.public_name for player in team.players)
    if team.name != shown or not team.name:
        team.named_for_players = not team.name or (len(team.players) == 2 and team.name == partners)
    if team.named_for_players:
        if len(team.players) < 2:
            raise Refused("Give the team a name, or both its players.", field="name")
        team.name = partners
    team.key = name_key(team.name)
    if not team.named_for_players:
        if len(team.name) > MAX_NAME_LENGTH:
            raise Refused(f"A team’s name can be {MAX_NAME_LENGTH} letters long at most.", field="name")
        if Team.objects.filter(key=team.key, named_for_players=False).exclude(pk=team.pk).exists():
            raise Refused(f"The club already has a team called {team.name}.", field="name")
    return save_valid(team)


def _show_new_name(player: Player) -> None:
    teams = _teams_of(player)
    for team in teams.filter(named_for_players=True):
        _save_team(team, {})
    raise_revisions(Event.objects.filter(Q(pk__in=_events_of(player)) | Q(entrants__team__in=teams)))


def _teams_of(player: Player) -> QuerySet[Team]:
    return Team.objects.filter(Q(first_player=player) | Q(second_player=player))


def _events_of(player: Player) -> QuerySet[Event]:
    entered = Entrant.objects.filter(Q(player=player) | Q(first_player=player) | Q(second_player=player))
    return Event.objects.filter(
        Q(pk__in=entered.values("event")) | Q(pk__in=player.seats.values("entrant__event"))
    )
