"""The folder of backups. A file's name says when and why it was made."""

import datetime
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db.models import TextChoices
from django.utils import timezone

from league.errors import Refused

DOWNLOAD_SUFFIX = ".sevenmarks"  # Safari unpacks a download that is named .zip.

_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"sevenmarks-(\d{8}-\d{6}-\d{6})-([a-z-]+)(\.zip|\.sevenmarks)?")


class Reason(TextChoices):
    ROUND = "round", "After a round"
    DAILY = "daily", "Daily"
    MIGRATION = "before-upgrade", "Before an upgrade"
    RESTORE = "before-restore", "Before a restore"
    QUITTING = "quitting", "On quitting"
    ASKED = "asked", "Asked for"
    UPLOADED = "uploaded", "Uploaded"


# Each kind rotates alone, so that one long night cannot push out last month.
KEPT = dict.fromkeys(Reason, 10) | {Reason.ROUND: 20, Reason.DAILY: 30}


@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: datetime.datetime
    reason: Reason
    size: int

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def download_name(self) -> str:
        return self.path.with_suffix(DOWNLOAD_SUFFIX).name


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def stored_backups() -> list[Backup]:
    """The backups in the folder, newest first."""
    return [backup for path in sorted(folder().iterdir(), reverse=True) if (backup := describe(path))]


def past_backups() -> list[Backup]:
    """The stored backups, but for any dated ahead by a wrong clock, which would always pass for newest."""
    stored, now = stored_backups(), timezone.now()
    return [backup for backup in stored if backup.made_at <= now]


def find_backup(name: str) -> Backup | None:
    return next((backup for backup in stored_backups() if backup.name == name), None)


def describe(path: Path) -> Backup | None:
    if not (named := _NAME.fullmatch(path.name)):
        return None
    try:
        made_at = datetime.datetime.strptime(named[1], _STAMP).replace(tzinfo=datetime.UTC)
        return Backup(path, made_at, Reason(named[2]), path.stat().st_size)
    except (ValueError, FileNotFoundError):
        return None


def new_path(reason: Reason) -> Path:
    return folder() / f"sevenmarks-{timezone.now():{_STAMP}}-{reason}.zip"


def rotate(reason: Reason) -> None:
    for backup in [backup for backup in past_backups() if backup.reason == reason][KEPT[reason] :]:
        backup.path.unlink(missing_ok=True)


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """A file to write, which takes its name only once it is all on the disk."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".scratch-") as scratch:
            draft = Path(scratch) / path.name
            draft.touch(mode=0o600)
            with draft.open("w+b") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Refused(f"The backup could not be written in {path.parent}: {error.strerror}.") from error
