"""Copies of the backups in a second folder, such as on a USB stick. Each holds its own pictures."""

import datetime
import threading
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone

from league.errors import Refused
from league.files.backups import folder
from league.files.backups.archive import write_complete_copy
from league.files.backups.folder import Reason
from league.hosting import drives, preferences

# Made when a place is chosen and never later, so another stick under the same letter is left alone.
NAME = "Seven Marks backups"
DAYS_KEPT = 10
MAX_FOUND = 12
MAX_PATH_LENGTH = 500

_copying = threading.RLock()


class SecondFolder(NamedTuple):
    path: Path | None
    reachable: bool
    copied_at: datetime.datetime | None
    trouble: str


def second_folder_status() -> SecondFolder:
    chosen = preferences.load()
    path = Path(chosen.second_folder) if chosen.second_folder else None
    copied_at = datetime.datetime.fromisoformat(chosen.copied_at) if chosen.copied_at else None
    return SecondFolder(path, path is not None and _is_there(path), copied_at, chosen.copy_trouble)


def choose(place: Path | None) -> None:
    """Copy into a folder of ours in `place` from now on. None stops copying, and deletes nothing."""
    path = place and (place if place.name == NAME else place / NAME)
    if path:
        try:
            path.mkdir(exist_ok=True)
        except OSError as error:
            raise Refused(f"Nothing can be saved in {place}: {error.strerror}.", field="folder") from None
    with _copying:
        if str(path or "") != preferences.load().second_folder:
            preferences.change(second_folder=str(path or ""), copies=(), copied_at="", copy_trouble="")


def catch_up() -> None:
    """Copy the newest backup, if the folder is there and lacks it. A failure is kept for the page to show."""
    with _copying:
        chosen = preferences.load()
        path = Path(chosen.second_folder)
        if not (chosen.second_folder and _is_there(path)):
            return
        newest = next((one for one in folder.past_backups() if one.reason != Reason.UPLOADED), None)
        if newest is None or (newest.name in chosen.copies and (path / newest.name).exists()):
            return
        try:
            with folder.whole_file(path / newest.name) as file:
                write_complete_copy(newest.path, file)
        except Refused as refusal:
            preferences.change(copy_trouble=refusal.message)
            return
        copies = _rotate(path, [*(name for name in chosen.copies if name != newest.name), newest.name])
        preferences.change(copies=copies, copied_at=timezone.now().isoformat(), copy_trouble="")


def found_elsewhere(also: Iterable[folder.Backup] = ()) -> list[folder.Backup]:
    """The newest backups on sticks, in synced folders, among the downloads and in `also`."""
    places = [Path.home() / "Downloads", *(one for place in drives.places() for one in (place, place / NAME))]
    if chosen := second_folder_status().path:
        places.append(chosen)
    files = {path for place in places for path in place.glob("sevenmarks-*")}
    found = {*also, *filter(None, map(folder.describe, files))}
    return sorted(found, key=lambda one: one.name, reverse=True)[:MAX_FOUND]


def _rotate(path: Path, copies: list[str]) -> list[str]:
    """Keep each day's last copy. Only this computer's are deleted, since another may share the folder."""
    kept = [[*day][-1] for _, day in groupby(copies, key=lambda name: name.split("-")[1])][-DAYS_KEPT:]
    for name in set(copies) - set(kept):
        with suppress(OSError):  # A program that syncs the folder may have the file open.
            (path / name).unlink()
    return kept


def _is_there(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False
