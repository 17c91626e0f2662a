"""Locks between processes. An empty SQLite file is one that works everywhere, and dies with its process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

# Seconds to wait for another process that is migrating, backing up or building the demo.
PATIENCE = 300


def lock_file(path: Path, *, patience: float) -> sqlite3.Connection:
    # The demo needs a shared lock, and the one in `filelock` is this same SQLite file behind a dependency.
    return sqlite3.connect(path, timeout=patience, isolation_level=None)


def take(lock: sqlite3.Connection) -> bool:
    """Take a lock until it is closed or rolled back, unless somebody else has it."""
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


@contextmanager
def taking_turns(path: Path) -> Iterator[None]:
    with closing(lock_file(path, patience=PATIENCE)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
