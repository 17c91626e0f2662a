"""Who is in an event."""

from django.db import models
from django.db.models import Q

from league.models.events import TABLE_LIMIT, Event
from league.models.roster import Player, Team


class Entrant(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="entries")
    # Who plays for the team in this event, which a substitute changes.
    first_player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    second_player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    seed = models.PositiveSmallIntegerField(null=True, blank=True, validators=TABLE_LIMIT)
    fixed_table = models.PositiveSmallIntegerField(
        "stays at table", null=True, blank=True, validators=TABLE_LIMIT
    )
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(team=None, player__isnull=False) | Q(player=None, team__isnull=False),
                name="entrant_is_team_or_player",
            ),
            models.UniqueConstraint(fields=["event", "team"], name="team_enters_once"),
            models.UniqueConstraint(fields=["event", "player"], name="player_enters_once"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.team.name if self.team else self.player.public_name if self.player else ""

    @property
    def lineup(self) -> tuple[int | None, ...]:
        """The id of the player for each seat that this entrant fills."""
        return (self.first_player_id, self.second_player_id) if self.team_id else (self.player_id,)
