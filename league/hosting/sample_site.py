"""The sample club, served beside the real one. It has its own database, so it needs its own process."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable

import psutil
from django.conf import settings

from league.errors import Refused
from league.hosting.instances import running_ports

_PARENT = "SEVENMARKS_PARENT"

_starting = threading.Lock()
_child: subprocess.Popen[bytes] | None = None


def start() -> None:
    global _child
    with _starting:
        if not (_is_alive() or running_ports(settings.DATA_DIR / "demo")):
            _child = subprocess.Popen(
                [sys.executable, "-m", "league.cli", "serve", "--demo", "--no-browser", "--port", "0"],
                env={**os.environ, "SEVENMARKS_DATA_DIR": str(settings.DATA_DIR), _PARENT: str(os.getpid())},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
            )


def port() -> int | None:
    """Where the sample club is, or None while it is starting."""
    if ports := running_ports(settings.DATA_DIR / "demo"):
        return ports[0]
    if not _is_alive():
        raise Refused("The sample club is not running. Go back to the first page, and try again.")
    return None


def stop_with_parent(stop: Callable[[], None]) -> None:
    """In a process that `start` made, call `stop` once its maker has ended, however that ends."""

    def watch(parent: int) -> None:
        try:
            psutil.Process(parent).wait()
        except psutil.NoSuchProcess:
            pass
        finally:
            stop()

    if parent := os.environ.get(_PARENT):
        threading.Thread(target=watch, args=[int(parent)], daemon=True).start()


def _is_alive() -> bool:
    return _child is not None and _child.poll() is None
