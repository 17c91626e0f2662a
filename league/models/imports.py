from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.models.accounts import Account
from league.models.events import Event


class Import(models.Model):
    """A file on its way in: previewed first, then applied whole or not at all."""

    class Kind(models.TextChoices):
        ROSTER = "roster", "Roster"
        SCORES = "scores", "Final scores"
        HANDS = "hands", "Hand-by-hand sheets"

    class Status(models.TextChoices):
        CHECKING = "checking"
        ASKING = "asking", "Has a question"
        FAILED = "failed", "Cannot be imported"
        READY = "ready", "Ready to import"
        APPLYING = "applying", "Importing"
        DONE = "done", "Imported"

    BUSY = (Status.CHECKING, Status.APPLYING)

    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=200)
    # Emptied once it has been applied.
    content = models.BinaryField()
    made_by = models.ForeignKey(Account, models.PROTECT, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    # What the director says of the file. With no event, each row says which it belongs to.
    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="+")
    rules_name = models.CharField("rules of new events", max_length=60, default="straight")
    published = models.BooleanField("show new events on the public pages", default=False)
    time_called = models.BooleanField("count a game that stops short as time called", default=False)
    day_first = models.BooleanField("dates have the day first", null=True, blank=True)
    # Empty unless the director named one.
    encoding = models.CharField(max_length=40, blank=True, default="")
    # `NearMiss` rows: names that may be other spellings, and whether the director said that they are.
    near_misses = models.JSONField(default=list, blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.CHECKING)
    progress = models.PositiveSmallIntegerField(default=0)
    # The question, or why it failed.
    message = models.TextField(blank=True)
    counts = models.JSONField(default=dict, blank=True)
    # Of the preview, so that nothing is applied but what was shown.
    digest = models.CharField(max_length=64, blank=True)
    # Each run takes the next number, and only the latest may write.
    run = models.PositiveIntegerField(default=0)
    taken = models.BooleanField(default=False)
    touched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.pk])

    @property
    def busy(self) -> bool:
        return self.status in self.BUSY


class ImportRow(models.Model):
    """What an import does with one row of its file, or with the rows of one sheet."""

    class Fate(models.TextChoices):
        NEW = "new"
        CORRECTION = "correction"
        UNCHANGED = "unchanged", "No change"
        FAULT = "fault"

    upload = models.ForeignKey(Import, models.CASCADE, related_name="rows")
    line = models.PositiveIntegerField()
    last_line = models.PositiveIntegerField()
    fate = models.CharField(max_length=10, choices=Fate)
    subject = models.TextField()
    where = models.TextField(blank=True)
    notes = models.JSONField(default=list)
    warnings = models.JSONField(default=list)

    class Meta:
        ordering = ["line", "id"]

    def __str__(self) -> str:
        return f"Line {self.line}"
