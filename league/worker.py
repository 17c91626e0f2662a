"""Offers every task to Celery. Only a worker and beat load this, so a laptop's site runs without Celery."""

from collections.abc import Callable
from functools import wraps

from league import tasks
from league.celery import app


def _in_worker(work: Callable[..., None]) -> Callable[..., None]:
    @wraps(work)
    def run(*ids: int) -> None:
        before = tasks.RUNNER.set("worker")
        try:
            work(*ids)
        finally:
            tasks.RUNNER.reset(before)

    return run


for _name, _work in tasks.BY_NAME.items():
    app.task(name=_name)(_in_worker(_work))
