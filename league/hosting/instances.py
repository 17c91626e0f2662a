"""Which ports a data folder's club is being served on, so that a second start can open the first.

A port cannot tell: on Windows and macOS, 0.0.0.0 and 127.0.0.1 can both be bound to the same one.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from league.hosting.file_locks import lock_file, take


class AlreadyRunning(Exception):
    def __init__(self, port: int) -> None:
        self.port = port


def running_ports(folder: Path) -> list[int]:
    ports = []
    for path in sorted((folder / "running").glob("*.lock")):
        # The patience outwaits another process that is only looking. One that stops takes its file away.
        with suppress(sqlite3.OperationalError), closing(lock_file(path, patience=0.2)) as lock:
            if path.stem.isdecimal() and not take(lock):
                ports.append(int(path.stem))
    return ports


@contextmanager
def running_on(port: int, folder: Path) -> Iterator[None]:
    path = folder / "running" / f"{port}.lock"
    path.parent.mkdir(exist_ok=True)
    with closing(lock_file(path, patience=1)) as lock:
        if not take(lock):
            raise AlreadyRunning(port)
        yield
    with suppress(OSError):
        path.unlink()
