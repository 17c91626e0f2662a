"""What an event pays out. The site records money, and never handles it."""

from django.db import models
from django.db.models import Q

from league.models.events import Event
from league.models.stages import Stage


class Pot(models.Model):
    """The money that an event's shares are shares of."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="pot")
    amount = models.DecimalField(max_digits=9, decimal_places=2)

    def __str__(self) -> str:
        return f"${self.amount:,}"


class Prize(models.Model):
    """An amount, or a share of the pot, for one place in a stage or else in the whole event."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="prizes")
    stage = models.ForeignKey(Stage, models.CASCADE, null=True, blank=True, related_name="+")
    place = models.PositiveSmallIntegerField()
    amount = models.DecimalField(max_digits=9, decimal_places=2, null=True, blank=True)
    percent = models.DecimalField(max_digits=5, decimal_places=2, null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(amount=None, percent__gte=0) | Q(percent=None, amount__gte=0),
                name="prize_is_amount_or_share",
            )
        ]

    def __str__(self) -> str:
        return f"${self.amount:,}" if self.percent is None else f"{self.percent.normalize():f}%"
