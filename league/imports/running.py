"""Reading an import's file, and taking it as far as its status asks: to a preview, or into the club."""

from __future__ import annotations

import logging
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from league import jobs
from league.errors import Refused, Unreadable
from league.files.tables import limits
from league.files.tables.cells import AmbiguousDate
from league.imports import uploads
from league.imports.planning.names import Directory, NearMiss
from league.imports.planning.plans import ImportPlan
from league.imports.planning.results import plan_results
from league.imports.planning.roster import plan_roster
from league.imports.reading.results import read_results
from league.imports.reading.roster import read_roster
from league.models import Account, Import

logger = logging.getLogger(__name__)

# A night's sheets are well under this, and are done before a task would have started.
QUICK_BYTES = 32 * 1024
_READ, _PLANNED = 20, 90  # How far through the work, out of 100.


def receive(
    by: Account, kind: str, *, file: UploadedFile[bytes] | None = None, text: str = "", **choices: Any
) -> Import:
    """Take a file, or cells pasted from a spreadsheet, and start on its preview."""
    if bool(file) == bool(text.strip()):
        raise Refused("Choose a file or paste some cells, one or the other.", field="file")
    if file is None:
        return begin(uploads.upload_file(by, kind, "", text.encode(), **choices | {"encoding": "utf-8"}))
    try:
        limits.check_bytes(file.size or 0)
    except Refused as refusal:
        raise Unreadable(refusal.message, field="file") from None
    return begin(uploads.upload_file(by, kind, file.name or "", file.read(), **choices))


def begin(upload: Import) -> Import:
    """Do a short file's work now, and hand a long one to a task."""
    if upload.busy and len(upload.content) <= QUICK_BYTES:
        run_import(upload.pk)
    elif upload.busy:
        jobs.start(uploads.TASK, upload.pk)
    return Import.objects.defer("content").get(pk=upload.pk)


def run_import(upload_id: int) -> None:
    """Preview or apply an import. It is safe to run twice, even at the same moment."""
    if (upload := uploads.claim(upload_id)) is None:
        return
    try:
        plan = plan_import(upload)
        if upload.status == Import.Status.APPLYING:
            if uploads.apply_plan(upload, plan):
                return
            plan = plan_import(upload)
        uploads.show_preview(upload, plan)
    except AmbiguousDate as question:
        uploads.stop(upload, Import.Status.ASKING, question.message)
    except Refused as refusal:
        uploads.stop(upload, Import.Status.FAILED, refusal.message)
    except Exception:
        # Left as it is, it would look busy and be picked up again for ever.
        logger.exception("Import %s failed.", upload_id)
        message = "The import stopped, and changed nothing. The server’s log has the cause. Check it again."
        uploads.stop(upload, Import.Status.FAILED, message)


def plan_import(upload: Import) -> ImportPlan:
    accepted = [miss for miss in map(NearMiss._make, upload.near_misses) if miss.accepted]
    if upload.kind == Import.Kind.ROSTER:
        lines = read_roster(bytes(upload.content), upload.encoding)
        return plan_roster(lines, Directory(accepted))

    def progress(share: float) -> None:
        uploads.report_progress(upload, _READ + int(share * (_PLANNED - _READ)))

    games = read_results(upload)
    progress(0)
    return plan_results(upload, games, Directory(accepted), progress)
