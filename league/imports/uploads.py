"""An import's life: uploaded, checked, previewed, and then applied whole or not at all."""

from collections.abc import Collection
from contextlib import ExitStack
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from league.errors import Refused
from league.files.tables.decoding import known_encoding
from league.imports.planning.events import calendar_state
from league.imports.planning.names import NearMiss, roster_state
from league.imports.planning.plans import Fate, ImportPlan
from league.imports.storing import store_events
from league.models import Account, Import, ImportRow
from league.services.claims import Claims
from league.services.events.events import named_rules
from league.services.locks import changing, changing_club
from league.services.permissions import require_director
from league.services.validation import set_fields

Status = Import.Status
CHOICES = ("event", "rules_name", "published", "time_called", "day_first", "encoding")
TASK = "league.run_import"
CLAIMS = Claims(
    TASK,
    waiting=Q(status__in=Import.BUSY, taken=False),
    taken=Q(status__in=Import.BUSY, taken=True),
    abandoned_after=timedelta(seconds=90),
)
rescue_imports = CLAIMS.rescue
# Older previews are thrown away, since each holds its whole file.
KEPT_PREVIEWS = 10

_CHANGED = "The club’s records changed after the preview, so nothing was imported. This is the preview now."


class _Overtaken(Exception):
    """What the plan rests on has changed."""


def upload_file(by: Account, kind: str, name: str, content: bytes, **choices: Any) -> Import:
    """Keep a file, with the spellings accepted in earlier imports so that a repeat adds nothing."""
    require_director(by, "import files")
    name = "".join(filter(str.isprintable, name))[-200:] or "Pasted cells"
    upload = Import(kind=kind, name=name, content=content, made_by=by)
    _choose(upload, choices)
    earlier = Import.objects.filter(status=Status.DONE).order_by("id").values_list("near_misses", flat=True)
    upload.near_misses = [miss for misses in earlier for miss in misses if NearMiss(*miss).accepted]
    with transaction.atomic():
        upload.save()
        idle = Import.objects.exclude(status__in=[*Import.BUSY, Status.DONE])
        _delete(list(idle.values_list("pk", flat=True)[KEPT_PREVIEWS:]))
    return upload


def answer(by: Account, upload: Import, *, accept: Collection[int] | None = None, **choices: Any) -> Import:
    """Have a file checked again. `accept` has the index of every near miss that is the same name."""
    require_director(by, "import files")
    with transaction.atomic():
        _lock(upload)
        if upload.status in (Status.APPLYING, Status.DONE):
            raise Refused("This file has been imported already.")
        _choose(upload, choices)
        if accept is not None:
            if not set(accept) <= set(range(len(upload.near_misses))):
                raise Refused("This import has no such near miss.", field="accept")
            upload.near_misses = [
                NearMiss(*miss)._replace(accepted=index in accept)
                for index, miss in enumerate(upload.near_misses)
            ]
        upload.save(update_fields=[*CHOICES, "near_misses"])
        return _queue(upload, Status.CHECKING, by)


def confirm_import(by: Account, upload: Import) -> Import:
    """Queue a previewed import to be applied. Asking twice changes nothing."""
    require_director(by, "import files")
    with transaction.atomic():
        _lock(upload)
        if upload.status in (Status.APPLYING, Status.DONE):
            return upload
        if upload.status != Status.READY:
            raise Refused(upload.message or "This file is still being checked.")
        return _queue(upload, Status.APPLYING, by)


def discard_import(by: Account, upload: Import) -> None:
    require_director(by, "import files")
    with transaction.atomic():
        _lock(upload)
        if upload.status in (Status.APPLYING, Status.DONE):
            raise Refused("This file has been imported already, so it stays on record.")
        _delete([upload.pk])


def claim(upload_id: int) -> Import | None:
    """The import, unless it needs no work or somebody else is at it."""
    this = Import.objects.filter(pk=upload_id)
    with transaction.atomic():
        return this.get() if CLAIMS.claim(this, taken=True, run=F("run") + 1) else None


def report_progress(upload: Import, percent: int) -> None:
    now = timezone.now()
    if percent >= upload.progress + 5 or now - upload.touched_at > CLAIMS.abandoned_after / 10:
        upload.progress, upload.touched_at = percent, now
        _this_run(upload).update(progress=percent, touched_at=now)


def stop(upload: Import, status: Status, message: str) -> None:
    """End the run of a file that cannot be read, or not without an answer."""
    with transaction.atomic():
        if _this_run(upload).update(status=status, message=message, counts={}, digest=""):
            upload.rows.all().delete()


def show_preview(upload: Import, plan: ImportPlan) -> None:
    counts = plan.counts()
    status, message = Status.READY, _CHANGED if upload.status == Status.APPLYING else ""
    if faults := counts[Fate.FAULT]:
        status = Status.FAILED
        message = (
            f"{faults:,} {'row has a fault' if faults == 1 else 'rows have faults'}, so nothing is imported."
        )
        message += " The rest of the file was not checked." if plan.stopped else ""
    for row in plan.rows:
        row.upload_id = upload.pk
    shown = {"counts": counts, "digest": plan.digest(), "near_misses": plan.names.near_misses()}
    with transaction.atomic():
        if _this_run(upload).update(status=status, message=message, progress=100, **shown):
            upload.rows.all().delete()
            ImportRow.objects.bulk_create(plan.rows)


def apply_plan(upload: Import, plan: ImportPlan) -> bool:
    """Write a whole plan, or nothing if it differs from the preview or the club has since changed."""
    require_director(upload.made_by, "import files")
    if plan.digest() != upload.digest:
        return False
    drafts = [draft for draft in plan.drafts if draft.changed]
    try:
        with changing_club(), ExitStack() as locks:
            if not _this_run(upload).update(status=Status.DONE, progress=100, content=b""):
                return True
            if plan.names.state != roster_state() or plan.calendar not in (None, calendar_state()):
                raise _Overtaken
            for draft in drafts:
                if draft.event.pk:
                    locks.enter_context(changing(draft.event))
                    if draft.event.revision != draft.revision + 1:
                        raise _Overtaken
            plan.names.store(upload.made_by)
            store_events(drafts)
    except _Overtaken:
        return False
    return True


def _choose(upload: Import, choices: dict[str, Any]) -> None:
    set_fields(upload, choices, CHOICES)
    named_rules(upload.rules_name)
    upload.encoding = known_encoding(upload.encoding)


def _lock(upload: Import) -> None:
    if not Import.objects.filter(pk=upload.pk).update(run=F("run")):
        raise Refused("This import has been discarded.")
    upload.refresh_from_db()


def _queue(upload: Import, status: Status, by: Account) -> Import:
    """Queue a new run. Any still going is left with an old number, and so writes nothing."""
    upload.status, upload.made_by, upload.message, upload.progress = status, by, "", 0
    upload.taken, upload.run, upload.touched_at = False, upload.run + 1, timezone.now()
    upload.save(update_fields=["status", "made_by", "message", "progress", "taken", "run", "touched_at"])
    return upload


def _this_run(upload: Import) -> QuerySet[Import]:
    return Import.objects.filter(pk=upload.pk, run=upload.run, status=upload.status)


def _delete(ids: list[int]) -> None:
    Import.objects.filter(pk__in=ids).only("pk").delete()


WARNED = "warned"
SHOWN = (*ImportRow.Fate.values, WARNED)


def all_imports() -> QuerySet[Import]:
    """Every import, newest first, without its file."""
    return Import.objects.defer("content").select_related("event", "made_by")


def preview_rows(upload: Import, show: str | None = None) -> QuerySet[ImportRow]:
    """A preview's rows: all, those of one fate, or those with a warning."""
    if show == WARNED:
        return upload.rows.exclude(warnings=[])
    return upload.rows.filter(fate=show) if show in SHOWN else upload.rows.all()
