"""Making a backup, when asked and when one is due."""

import datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from league.errors import Unreadable
from league.files.backups import folder, tables
from league.files.backups.archive import read_manifest, write_archive
from league.files.backups.folder import Reason
from league.models import Account, Match, Outcome, Round
from league.services.permissions import require_director

DAY = datetime.timedelta(days=1)


def make_backup(by: Account) -> Path:
    require_director(by, "make backups")
    return back_up()


def back_up(reason: Reason = Reason.ASKED, *, to: Path | None = None) -> Path:
    """Write a backup into the backups folder, or to the file `to`."""
    path = to or folder.new_path(reason)
    # Today's models cannot read a database that has yet to be migrated.
    current = tables.applied_migration(connection) == tables.known_migrations()[-1]
    finished = _finished_rounds() if current else None
    with folder.whole_file(path) as file, tables.snapshot(folder.folder()) as database:
        write_archive(file, database, finished_rounds=finished)
    folder.rotate(reason)
    return path


def back_up_before_migrating() -> Path | None:
    """Back up the club, unless its database is still empty."""
    return back_up(Reason.MIGRATION) if tables.applied_migration(connection) else None


def back_up_if_due() -> Path | None:
    if settings.DEMO or not Account.objects.exists():
        return None
    made = [backup for backup in folder.stored_backups() if backup.reason != Reason.UPLOADED]
    daily = next((backup for backup in made if backup.reason == Reason.DAILY), None)
    if daily is None or abs(timezone.now() - daily.made_at) >= DAY:
        return back_up(Reason.DAILY)
    try:
        behind = read_manifest(made[0].path).finished_rounds != _finished_rounds()
    except Unreadable:
        behind = True
    return back_up(Reason.ROUND) if behind else None


def _finished_rounds() -> int:
    unplayed = Match.objects.filter(round=OuterRef("pk"), outcome=Outcome.NOT_PLAYED)
    return Round.objects.published().filter(~Exists(unplayed)).count()
