"""Keeping what players, teams and events were called, so that importing an old file again adds nothing."""

from league.models import Event, Player, Team
from league.models.imports import FormerName
from league.names import name_key

Named = Player | Team | Event


def keep_former_name(row: Named) -> None:
    """Note the name that the database has for a row, if the row is about to be saved under another."""
    stored = type(row).objects.filter(pk=row.pk).first() if row.pk else None
    if stored and _known_as(stored) != _known_as(row):
        FormerName.objects.create(**_subject(row), **_known_as(stored))


def pass_on_names(*, keep: Player | Team, drop: Player | Team) -> None:
    """Give a record all the names of another that is about to be merged into it."""
    FormerName.objects.filter(**_subject(drop)).update(**_subject(keep))
    FormerName.objects.create(**_subject(keep), **_known_as(drop))


def _subject(row: Named) -> dict[str, Named]:
    return {type(row).__name__.lower(): row}


def _known_as(row: Named) -> dict[str, object]:
    return {"key": name_key(row.name), "date": row.date} if isinstance(row, Event) else {"key": row.key}
