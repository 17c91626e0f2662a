"""Start a task by its name, without ever making the caller wait for it or for the broker.

A task can be dropped, as when its process is killed. Whoever needs its work notices, and starts it again.
"""

import atexit
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.db import connections, transaction

from league.hosting.outages import outage_behind

logger = logging.getLogger(__name__)

# Seconds for which Redis is left alone once it has failed, since every try can cost a timeout.
_REST = 10
# Seconds that a process which is stopping gives to the tasks that it still has.
_GRACE = 2


class _Job(NamedTuple):
    name: str
    ids: tuple[int, ...]


class _Queue:
    """Background threads that take jobs in order, dropping one whose twin is still waiting."""

    def __init__(self, work: Callable[[_Job], None], threads: int) -> None:
        self._work = work
        self._unstarted = threads
        self._waiting: dict[_Job, None] = {}  # A set that keeps its order.
        self._running = 0
        self._changed = threading.Condition()

    def add(self, job: _Job) -> None:
        with self._changed:
            self._waiting.setdefault(job)
            if self._unstarted:
                # A pool's threads would keep the process alive until the last job was done.
                threading.Thread(target=self._serve, name="jobs", daemon=True).start()
                self._unstarted -= 1
            self._changed.notify_all()

    def drain(self, seconds: float) -> bool:
        """Wait for every job to finish, and return whether they did so in time."""
        with self._changed:
            return self._changed.wait_for(lambda: not (self._waiting or self._running), seconds)

    def _serve(self) -> None:
        while True:
            with self._taking() as job:
                try:
                    self._work(job)
                except Exception as error:
                    if outage := outage_behind(error):
                        logger.error("The task %s%s failed. %s: %s", *job, outage.title, error)
                    else:
                        logger.exception("The task %s%s failed.", *job)

    @contextmanager
    def _taking(self) -> Iterator[_Job]:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting)
            job = next(iter(self._waiting))
            del self._waiting[job]
            self._running += 1
        yield job
        with self._changed:
            self._running -= 1
            self._changed.notify_all()


class _Broker:
    """Hands jobs to Redis, or to `instead` while Redis is not taking them."""

    def __init__(self, instead: Callable[[_Job], None]) -> None:
        self._instead = instead
        self._rests_until = 0.0

    def publish(self, job: _Job) -> None:
        from league.celery import app

        if time.monotonic() >= self._rests_until:
            try:
                app.send_task(*job, retry=False)
                return
            except Exception as error:  # Kombu lets several libraries' errors through.
                logger.warning("Redis did not take a task (%s). For %d s, tasks run here.", error, _REST)
                self._rests_until = time.monotonic() + _REST
        self._instead(job)


def _run(job: _Job) -> None:
    # By name, since the tasks call the services that start them.
    import_module("league.tasks").BY_NAME[job.name](*job.ids)


def _run_on_own_connection(job: _Job) -> None:
    try:
        _run(job)
    finally:
        connections.close_all()  # Tasks are rare, and an idle connection holds a megabyte.


# Three threads, so that a long import and the website copy do not hold up a draw.
_here = _Queue(_run_on_own_connection, threads=3)
_to_broker = _Queue(_Broker(instead=_here.add).publish, threads=1)


@atexit.register
def _finish() -> None:
    deadline = time.monotonic() + _GRACE
    for queue in (_to_broker, _here):
        queue.drain(deadline - time.monotonic())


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
        transaction.on_commit(lambda: _to_broker.add(_Job(name, ids)))
    else:
        start_here(name, *ids)


def start_here(name: str, *ids: int) -> None:
    """Run the task in this process, as when no worker has taken it."""
    job, at_once = _Job(name, ids), settings.JOBS_INLINE
    transaction.on_commit(lambda: _run(job) if at_once else _here.add(job))
