"""Proof that a request has been carried out, by which its repeat is known."""

from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    # A digest of who sent what, from which copy of a page.
    key = models.CharField(max_length=64, primary_key=True)
    answer = models.JSONField(null=True, blank=True)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
