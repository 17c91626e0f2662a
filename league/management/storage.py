"""Get the data folder and the database ready to serve from."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from league.files.backups.tables import all_migrations
from league.hosting import held_files
from league.hosting.file_locks import PATIENCE, lock_file, take, taking_turns
from league.hosting.instances import ports_serving
from league.hosting.old_data_dir import copy_club, has_club, old_data_dir
from league.hosting.outages import outage_behind

_MIGRATION_LOCK = 42


def prepare_data_dir() -> None:
    folder = settings.DATA_DIR
    try:
        if settings.DEMO:
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        if not (settings.DEMO or has_club(folder)) and (old := old_data_dir()):
            _copy_old_club(old)
        str(settings.SECRET_KEY)  # Made now, so that a fault shows here and not on the first page.
    except OSError as error:
        raise CommandError(
            f"The data folder {folder} cannot be used ({error.strerror}). "
            "Set SEVENMARKS_DATA_DIR to a folder that you can write to."
        ) from error


def prepare_database() -> None:
    """Create or migrate the tables, if they need it."""
    try:
        if _is_behind():
            with _migration_lock():
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except (DatabaseError, sqlite3.Error) as error:
        cause = " ".join(str(error).split())
        if settings.DATABASE_URL:
            advice = "Check DATABASE_URL, and that the database is running."
            raise CommandError(f"The database cannot be used ({cause}). {advice}") from error
        outage = outage_behind(error)
        advice = outage.message if outage else "If the file is damaged, restore a backup."
        name = connection.settings_dict["NAME"]
        raise CommandError(f"The database {name} cannot be used ({cause}). {advice}") from error


def refuse_upgrade_while_served() -> None:
    """Raise `CommandError` if another site serves this SQLite club, since new tables would break its saves.

    PostgreSQL is let be, because hosts start a new release before they stop the old one.
    """
    if connection.vendor != "sqlite" or not connection.introspection.table_names():
        return
    if ports := ports_serving(Path(connection.settings_dict["NAME"]), settings.DATA_DIR):
        raise CommandError(
            f"Another Seven Marks is running this club, at http://127.0.0.1:{ports[0]}/, and an upgrade "
            "would break it. Quit that one, then start this one again. Nothing was changed."
        )


def is_sound() -> bool:
    """Whether every page of a SQLite file can be read. Worse damage raises `DatabaseError`."""
    if connection.vendor != "sqlite":
        return True
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA quick_check")  # It gives SQLite's own cursor, whose errors are not Django's.
        return bool(cursor.fetchall() == [("ok",)])


@contextmanager
def demo_club() -> Iterator[None]:
    """Build the sample club afresh, unless another process is serving it: then share that one."""
    from league.demo import build_demo

    with closing(lock_file(settings.DATA_DIR / "demo.lock", patience=0)) as lock:
        if take(lock):
            database = Path(connection.settings_dict["NAME"])
            for suffix in ("", "-journal", "-wal", "-shm"):
                held_files.delete(database.with_name(database.name + suffix))
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA synchronous=OFF")  # Nothing here is worth waiting on the disk for.
            prepare_database()
            build_demo()
            connection.close()
            lock.execute("ROLLBACK")
        # Every serving process holds a read lock, which keeps out the exclusive one above.
        lock.executescript(f"PRAGMA busy_timeout={PATIENCE * 1000}; BEGIN; SELECT * FROM sqlite_master")
        yield


def _copy_old_club(old: Path) -> None:
    try:
        copy_club(old, settings.DATA_DIR)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"The club in {old} could not be copied to {settings.DATA_DIR} ({error}). "
            "It is unchanged. Check that the disk has room, then start again."
        ) from error


def _is_behind() -> bool:
    applied, known = MigrationRecorder(connection).applied_migrations().keys(), all_migrations()
    if any(app == "league" for app, _ in applied - known):
        raise CommandError(
            "This club's database was last used by a newer version of Seven Marks. Install that version."
        )
    return not known.issubset(applied)


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Hold the lock on migrating, so that web processes that start together take turns."""
    if connection.vendor == "postgresql":
        with closing(connection), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            yield
    else:
        with taking_turns(settings.DATA_DIR / "migration.lock"):
            yield
