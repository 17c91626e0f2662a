"""Points that a director adds to an entrant's standing, or takes from it."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from league.limits import MAX_REASON_LENGTH, MAX_SCORE
from league.models.accounts import Account
from league.models.entrants import Entrant
from league.models.stages import Stage


class Adjustment(models.Model):
    """It changes the score for, in one stage's table. No sheet, and no opponent's total, changes with it."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="adjustments")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="adjustments")
    points = models.SmallIntegerField(
        validators=[MinValueValidator(-MAX_SCORE), MaxValueValidator(MAX_SCORE)]
    )
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    made_by = models.ForeignKey(Account, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.points:+} for {self.entrant}"
