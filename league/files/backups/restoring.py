"""Putting a backup in the club's place."""

from collections.abc import Callable, Iterable
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from league.errors import Forbidden, NeedsConfirmation
from league.files.backups import folder, pictures, tables
from league.files.backups.archive import read_manifest, read_pictures, unpacked, write_complete_copy
from league.files.backups.folder import Backup, Reason
from league.files.backups.making import back_up
from league.hosting.file_locks import taking_turns
from league.models import Account, Event, SheetVersion
from league.services.club.accounts import has_director
from league.services.permissions import require_director


def receive_backup(by: Account, source: Iterable[bytes] | Backup) -> Path:
    """Keep an upload, or a backup found on another drive, once it is all checked. The club is not touched."""
    require_director(by, "upload backups")
    return _receive(source)


def restore_first_club(source: Iterable[bytes] | Backup) -> str:
    """Restore onto a site that has no director yet, and say what `lost_pictures` says."""

    def move_in(club: BaseDatabaseWrapper, archive: Path) -> None:
        _require_no_club()  # Unpacking is slow enough for another tab to start one.
        replace_club(club, archive)

    with taking_turns(folder.folder() / ".restoring.lock"):
        _require_no_club()
        return lost_pictures(_receive(source, move_in))


def _require_no_club() -> None:
    if has_director():
        raise Forbidden("This site has its club now, so sign in. Backups are under Club.")


def _receive(
    source: Iterable[bytes] | Backup, use: Callable[[BaseDatabaseWrapper, Path], None] = lambda *_: None
) -> Path:
    """Check an archive and keep it. `use` is given it while it is unpacked."""
    path = folder.new_path(Reason.UPLOADED)
    with folder.whole_file(path) as file:
        if isinstance(source, Backup):
            write_complete_copy(source.path, file)
        else:
            file.writelines(source)
        file.flush()
        with unpacked(Path(file.name), folder.folder()) as club:
            lost_pictures(Path(file.name))
            use(club, Path(file.name))
    folder.rotate(Reason.UPLOADED)
    return path


def restore_backup(by: Account, backup: Backup, *, confirmed: bool = False) -> Path:
    require_director(by, "restore backups")
    if not confirmed:
        counts = {name: table["rows"] for name, table in read_manifest(backup.path).tables.items()}
        effects = [
            f"Events: {Event.objects.count():,} now, {counts['event']:,} in the backup.",
            f"Saved sheets: {SheetVersion.objects.count():,} now, {counts['sheetversion']:,} in the backup.",
            "Accounts and passwords go back too, so you may have to sign in again.",
            "The club as it is now is backed up first.",
        ]
        if lost := lost_pictures(backup.path):
            effects.insert(2, lost)
        raise NeedsConfirmation("Restoring replaces everything with what is in the backup.", effects=effects)
    return restore(backup.path)


def restore(path: Path) -> Path:
    """Replace the club with an archive, checked first, and give the backup of what was replaced."""
    with unpacked(path, folder.folder()) as source:
        return replace_club(source, path)


def lost_pictures(path: Path) -> str:
    """Check an archive's pictures, and say how many of them a restore could not bring back, if any."""
    lost = sum(content is None for _, content in read_pictures(path))
    return (
        f"Photos of sheets that are missing from this backup: {lost:,}. Their scores are in it."
        if lost
        else ""
    )


def replace_club(source: BaseDatabaseWrapper, path: Path) -> Path:
    """Put an unpacked archive in the club's place, with the pictures of the archive at `path`."""
    for name, content in read_pictures(path):
        if content and not pictures.read(name, settings.DATA_DIR):
            pictures.store(name, content, settings.DATA_DIR)
    club = list(tables.tables_at(tables.known_migrations()[-1]).values())
    with transaction.atomic():
        tables.lock_out_writers(club, connection)
        kept = back_up(Reason.RESTORE)
        tables.replace_rows(club, source, transaction.get_connection())
    return kept
