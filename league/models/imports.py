from django.db import models
from django.utils import timezone

from league.models.accounts import Account


class Import(models.Model):
    """A file on its way in: previewed first, then applied whole or not at all."""

    name = models.CharField(max_length=200)
    content = models.BinaryField()
    made_by = models.ForeignKey(Account, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
