"""Handing a row's work to one task at a time, and taking it back from a task that has died."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from league import jobs

# How long a row waits for a worker before the web process does its work.
UNCLAIMED = timedelta(seconds=2)


@dataclass(frozen=True)
class Claims:
    """Claims on the rows of a model whose `touched_at` is the last sign of life from a row's task."""

    task: str
    waiting: Q
    taken: Q
    abandoned_after: timedelta

    def claim(self, row: QuerySet[Any], **marks: Any) -> bool:
        """Take the row and set `marks` on it, unless it needs no work or somebody else is at it."""
        return bool(row.filter(self.waiting | self._abandoned()).update(touched_at=timezone.now(), **marks))

    def rescue(self, rows: QuerySet[Any]) -> None:
        """Run the task in this process for each row that no worker took, or whose worker died."""
        unclaimed = self.waiting & Q(touched_at__lt=timezone.now() - UNCLAIMED)
        for pk in rows.filter(unclaimed | self._abandoned()).values_list("pk", flat=True):
            jobs.start_here(self.task, pk)

    def _abandoned(self) -> Q:
        return self.taken & Q(touched_at__lt=timezone.now() - self.abandoned_after)
