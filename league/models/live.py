from django.db import models
from django.utils import timezone

from league.models.events import Event
from league.models.matches import Match
from league.models.sheets import Game


class TableLink(models.Model):
    """The secret in a QR code: for whatever is at a table now, or, on a printed sheet, for one match."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="table_links")
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="links")
    token = models.CharField(max_length=40, unique=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Link {self.pk}"


class PadHand(models.Model):
    """A hand tapped in at the table. The pad becomes a sheet version when the game ends."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="pad")
    # Chosen by the phone, so that a hand sent twice is kept once.
    key = models.CharField(max_length=40)
    cells = models.JSONField()
    undone = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_pad_hand_per_key")]

    def __str__(self) -> str:
        return self.key
