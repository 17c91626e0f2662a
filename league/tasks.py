"""The tasks. Each takes ids, is safe to run twice, and leaves the work to a service.

`jobs` runs them in this process, and `worker` offers them to Celery.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from django.conf import settings
from django.db.models import Max

from league import jobs
from league.files import static_copy
from league.files.photos import reading
from league.files.photos.keeping import forget_old_photos
from league.hosting import pen
from league.hosting.clock import take_reading
from league.hosting.housekeeping import mark_done
from league.imports import running
from league.imports.uploads import TASK, rescue_imports
from league.models import Draw, Event, Import
from league.queries.notices.account import may_send
from league.services.club import recovery
from league.services.events.club_day import finish_forgotten_days
from league.services.live.calls import call_overlooked_matches
from league.services.notices import queueing, sending
from league.services.notices.stops import settle_held_stops
from league.services.receipts import forget_old_receipts
from league.services.rounds import draws
from league.services.standings.ratings import rebuild_when_rested
from league.services.standings.storing import store_overdue_standings

Work = TypeVar("Work", bound=Callable[..., None])

BY_NAME: dict[str, Callable[..., None]] = {}
# Which kind of process is running the task, "web" or "worker", for the rows that record it.
RUNNER = ContextVar("runner", default="web")


def _task(name: str) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        BY_NAME[name] = work
        return work

    return register


@_task("league.build_draw")
def build_draw(draw_id: int) -> None:
    draws.build_draw(draw_id, builder=RUNNER.get())


@_task(TASK)
def run_import(upload_id: int) -> None:
    running.run_import(upload_id)


@_task(reading.TASK)
def read_photos(file_id: int) -> None:
    reading.read_photos(file_id, read_by=RUNNER.get())


@_task(static_copy.TASK)
def make_copy() -> None:
    static_copy.make_copy()


@_task("league.rebuild_ratings")
def rebuild_ratings() -> None:
    rebuild_when_rested()


@_task("league.housekeeping")
def housekeeping() -> None:
    """Do what is due. Beat starts this twice a minute, and `serve` does where beat or the workers do not."""
    in_worker = RUNNER.get() == "worker"
    start = jobs.start if in_worker else jobs.start_here
    draws.rescue_draws(Draw.objects.all())
    rescue_imports(Import.objects.all())
    reading.rescue_photos()
    start("league.rebuild_ratings")
    start("league.back_up")
    settle_held_stops()
    if may_send():
        start("league.queue_notices")
        start(queueing.TASK)
    times = take_reading(last_known=lambda: Event.objects.aggregate(last=Max("changed_at"))["last"])
    forget_old_receipts(times.trusted)
    forget_old_photos(times.trusted)
    if pen.is_here():
        queueing.forget_old_notices(times.trusted)
        finish_forgotten_days(times.steady)
    call_overlooked_matches(times.steady)
    store_overdue_standings(builder=RUNNER.get())
    if in_worker:
        mark_done(settings.DATA_DIR)


@_task("league.queue_notices")
def queue_notices() -> None:
    from league.files.backups.health import lasting_trouble

    if may_send():
        queueing.tell_of_backups(lasting_trouble())
        queueing.queue_what_is_due()


@_task(queueing.TASK)
def send_notices() -> None:
    sending.send_waiting()


@_task(recovery.TASK)
def mail_reset_link(account_id: int) -> None:
    recovery.mail_reset_link(account_id)


@_task("league.back_up")
def back_up() -> None:
    from league.files.backups import back_up_if_due

    back_up_if_due()
