"""The places where a director may keep backups: USB sticks, other drives and synced folders."""

import os
from pathlib import Path

import psutil

_MOUNTED_UNDER = ("/Volumes/", "/media/", "/run/media/", "/mnt/")
_SYNCED = (
    "Dropbox",
    "Google Drive",
    "iCloudDrive",
    "Library/Mobile Documents/com~apple~CloudDocs",
    "OneDrive",
)


def places() -> list[Path]:
    """Those that are there now, drives first."""
    home = Path.home()
    drives = [
        Path(drive.mountpoint)
        for drive in psutil.disk_partitions()
        if "rw" in drive.opts.split(",")
        and (
            drive.mountpoint.startswith(_MOUNTED_UNDER)
            or Path(drive.mountpoint).drive not in ("", home.drive)
        )
    ]
    synced = [home / name for name in _SYNCED] + sorted(home.glob("Library/CloudStorage/*"))
    return [place for place in (*drives, *synced) if os.access(place, os.W_OK)]
