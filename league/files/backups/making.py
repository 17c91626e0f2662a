"""Making a backup, when asked and when one is due."""

import datetime
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from league.errors import Refused, Unreadable
from league.files.backups import folder, pictures, second_folder, tables
from league.files.backups.archive import read_manifest, shared_pictures, write_archive, write_complete_copy
from league.files.backups.folder import Backup, Reason
from league.hosting.file_locks import taking_turns
from league.models import Account, Match, Outcome, Round
from league.services.club.laptop import require_laptop
from league.services.permissions import require_director
from league.services.receipts import once

DAY = datetime.timedelta(days=1)


def make_backup(by: Account, *, key: str = "") -> Path:
    """Back up now. A repeat of the request with this `key` waits for the first, and gets the same backup."""
    require_director(by, "make backups")
    made = _back_up_once(by, key) if key else back_up()
    second_folder.catch_up()
    return made


def choose_second_folder(by: Account, place: str, *, at_laptop: bool) -> None:
    """Copy backups to this folder from now on, starting with a fresh one. An empty `place` stops that."""
    require_director(by, "choose a second folder")
    require_laptop(at_laptop, "choose a second folder")
    if settings.DEMO:
        raise Refused("The sample club is not backed up, lest a copy be taken for your own club’s.")
    if not place:
        second_folder.choose(None)
        return
    path = Path(os.path.expanduser(place.strip('"')))  # noqa: PTH111 (pathlib's raises on an unknown user.)
    if not (path.is_absolute() and os.path.isdir(path)):  # noqa: PTH112
        raise Refused(f"There is no folder {place}. Give its whole path.", field="folder")
    if path.resolve().is_relative_to(settings.DATA_DIR):
        raise Refused("That is inside the club’s own data folder. Choose somewhere else.", field="folder")
    second_folder.choose(path)
    make_backup(by)


def _back_up_once(by: Account, key: str) -> Path:
    # The receipt is read and written apart, since a transaction around the backup would hold up every save.
    with taking_turns(folder.folder() / ".asking.lock"):
        with once(by.pk, "backup", key) as receipt:
            made = folder.find_backup(receipt.answer or "")
        if made:
            return made.path
        path = back_up()
        with once(by.pk, "backup", key) as receipt:
            receipt.answer = path.name
        return path


def open_complete(backup: Backup) -> IO[bytes]:
    """A stored backup with its pictures inside, to be taken elsewhere. Close it after use."""
    file = tempfile.TemporaryFile(dir=folder.folder())  # noqa: SIM115
    write_complete_copy(backup.path, file)
    file.seek(0)
    return file


def back_up(reason: Reason = Reason.ASKED, *, to: Path | None = None, complete: bool = False) -> Path:
    """Write a backup into the backups folder, or to the file `to`. A `complete` one holds its pictures."""
    path = to or folder.new_path(reason)
    # Today's models cannot read a database that has yet to be migrated.
    current = tables.applied_migration(connection) == tables.known_migrations()[-1]
    finished = _finished_rounds() if current else None
    with folder.whole_file(path) as file, tables.snapshot(folder.folder()) as database:
        write_archive(file, database, finished_rounds=finished, complete=complete)
    folder.rotate(reason)
    _drop_unused_pictures()
    return path


def back_up_before_migrating() -> Path | None:
    """Back up the club, unless its database is still empty."""
    return back_up(Reason.MIGRATION) if tables.applied_migration(connection) else None


def back_up_if_due() -> Path | None:
    """Make any backup that is due, and bring the second folder up to date."""
    if settings.DEMO or not Account.objects.exists():
        return None
    made = _back_up_if_due()
    second_folder.catch_up()
    return made


def back_up_on_quitting() -> None:
    """The stick may go home now, so it gets what no finished round brought: a correction, a lone score."""
    if second_folder.second_folder_status().path and Account.objects.exists():
        back_up(Reason.QUITTING)
        second_folder.catch_up()


def _back_up_if_due() -> Path | None:
    made = [backup for backup in folder.past_backups() if backup.reason != Reason.UPLOADED]
    daily = next((backup for backup in made if backup.reason == Reason.DAILY), None)
    if daily is None or timezone.now() - daily.made_at >= DAY:
        return back_up(Reason.DAILY)
    if made[0].reason == Reason.RESTORE:  # It holds the club that was replaced, which may be empty.
        return back_up(Reason.ROUND)
    try:
        behind = read_manifest(made[0].path).finished_rounds != _finished_rounds()
    except Unreadable:
        behind = True
    return back_up(Reason.ROUND) if behind else None


def _drop_unused_pictures() -> None:
    """Delete the shared copy of a picture that is gone from the club and from every backup."""
    unused = pictures.names_in(folder.folder()) - pictures.names_in(settings.DATA_DIR)
    for backup in folder.stored_backups():
        if not unused:
            return
        with suppress(Unreadable):
            unused.difference_update(shared_pictures(backup.path))
    for name in unused:
        (folder.folder() / pictures.FOLDER / name).unlink(missing_ok=True)


def _finished_rounds() -> int:
    unplayed = Match.objects.filter(round=OuterRef("pk"), outcome=Outcome.NOT_PLAYED)
    return Round.objects.published().filter(~Exists(unplayed)).count()
