"""Backups: one archive format for SQLite and PostgreSQL alike (see docs/backups.md)."""

from league.files.backups.folder import Backup, find_backup, stored_backups
from league.files.backups.making import (
    back_up,
    back_up_before_migrating,
    back_up_if_due,
    make_backup,
    open_complete,
)
from league.files.backups.restoring import receive_backup, restore, restore_backup

__all__ = [
    "Backup",
    "back_up",
    "back_up_before_migrating",
    "back_up_if_due",
    "find_backup",
    "make_backup",
    "open_complete",
    "receive_backup",
    "restore",
    "restore_backup",
    "stored_backups",
]
