"""Start a task by its name, without ever making the caller wait for it or for the broker."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.conf import settings
from django.db import close_old_connections, transaction

logger = logging.getLogger(__name__)


class _Lane:
    """Background threads that take calls in order, dropping one whose twin is still waiting."""

    def __init__(self, work: Callable[[str, tuple[int, ...]], None], threads: int) -> None:
        self._work = work
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="jobs")
        self._waiting: set[tuple[str, tuple[int, ...]]] = set()
        self._lock = threading.Lock()

    def add(self, name: str, ids: tuple[int, ...]) -> None:
        with self._lock:
            if (name, ids) in self._waiting:
                return
            self._waiting.add((name, ids))
        self._pool.submit(self._take, name, ids)

    def _take(self, name: str, ids: tuple[int, ...]) -> None:
        with self._lock:
            self._waiting.discard((name, ids))
        try:
            self._work(name, ids)
        except Exception:
            logger.exception("The task %s%s failed.", name, ids)
        finally:
            close_old_connections()


def _run(name: str, ids: tuple[int, ...]) -> None:
    from league.celery import app

    if name not in app.tasks:
        app.loader.import_task_module("league.tasks")
    app.tasks[name](*ids)


def _publish(name: str, ids: tuple[int, ...]) -> None:
    from kombu.exceptions import OperationalError
    from redis import RedisError

    from league.celery import app

    try:
        app.send_task(name, ids, retry=False)
    except (OperationalError, RedisError) as error:
        logger.warning("Redis did not take %s (%s), so it runs here.", name, error)
        _here.add(name, ids)


# Two threads, so that a long import does not hold up a draw.
_here = _Lane(_run, threads=2)
_to_broker = _Lane(_publish, threads=1)


@contextmanager
def inline() -> Iterator[None]:
    """Within this block a task has run by the time that its transaction has committed."""
    before, settings.JOBS_INLINE = settings.JOBS_INLINE, True
    try:
        yield
    finally:
        settings.JOBS_INLINE = before


def start(name: str, *ids: int) -> None:
    """Once the transaction commits, hand the task to a worker, or to this process if there is no broker."""
    if settings.REDIS_URL and not settings.JOBS_INLINE:
        transaction.on_commit(lambda: _to_broker.add(name, ids))
    else:
        start_here(name, *ids)


def start_here(name: str, *ids: int) -> None:
    """Run the task in this process, as when no worker has taken it."""
    run = _run if settings.JOBS_INLINE else _here.add
    transaction.on_commit(lambda: run(name, ids))
