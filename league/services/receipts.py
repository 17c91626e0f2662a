"""Carrying out a request once, however often a double click, Back or a retry sends it."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from league.models import Receipt

KEPT_FOR = timedelta(days=7)


@contextmanager
def once(*request: object) -> Iterator[Receipt]:
    """A transaction with the receipt of the request that these parts identify.

    If the receipt has an `answer`, the request is a repeat: give that answer. If not, do the work, and set
    `answer` when it succeeds. A repeat that arrives meanwhile waits on the receipt's row.
    """
    with transaction.atomic():
        receipt, new = Receipt.objects.get_or_create(key=hashlib.sha256(ascii(request).encode()).hexdigest())
        yield receipt
        if receipt.answer is None:
            receipt.delete()
        elif new:
            receipt.save(update_fields=["answer"])


def forget_old_receipts() -> None:
    old = Receipt.objects.filter(made_at__lt=timezone.now() - KEPT_FOR)
    if old.exists():  # Deleting nothing would still wait for SQLite's write lock.
        old.delete()
