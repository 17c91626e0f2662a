"""Imports and their previews."""

from django.db.models import QuerySet

from league.models import Import, ImportRow

WARNED = "warned"
SHOWN = (*ImportRow.Fate.values, WARNED)


def all_imports() -> QuerySet[Import]:
    """Every import, newest first, without its file."""
    return Import.objects.defer("content").select_related("event", "made_by")


def preview_rows(upload: Import, show: str | None = None) -> QuerySet[ImportRow]:
    """A preview's rows: all, those of one fate, or those with a warning."""
    if show == WARNED:
        return upload.rows.exclude(warnings=[])
    return upload.rows.filter(fate=show) if show in SHOWN else upload.rows.all()
