"""The archive: a zip of `manifest.json` and, for each table, a file with one JSON array for each row."""

import base64
import datetime
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DatabaseError, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import JSONField
from django.utils import timezone
from django.utils.duration import duration_iso_string

from league.errors import Unreadable
from league.files.backups import tables

FORMAT = 1
MANIFEST = "manifest.json"
MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_LINE_BYTES = 128 * 1024**2
MAX_MANIFEST_BYTES = 1024**2
# Built again on first use.
LEFT_OUT = {"receipt", "storedstandings"}

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    DatabaseError,
    ValidationError,
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True)
class Manifest:
    format: int
    release: str
    made_at: str
    migration: str
    finished_rounds: int | None
    # By table: {"columns": [names], "rows": count}
    tables: dict[str, dict[str, Any]]


def write_archive(file: IO[bytes], database: BaseDatabaseWrapper, *, finished_rounds: int | None) -> None:
    migration = tables.applied_migration(database)
    if migration is None:
        raise Unreadable("There is no club here yet to back up. Start it once with: sevenmarks serve")
    encode = json.JSONEncoder(default=_plain, separators=(",", ":")).encode
    contents = {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, table in sorted(tables.tables_at(migration).items()):
            if name in LEFT_OUT:
                continue
            count = 0
            with io.TextIOWrapper(
                archive.open(_member(name), "w", force_zip64=True), "ascii", newline=""
            ) as out:
                for row in tables.read_rows(table, database):
                    out.write(encode(row) + "\n")
                    count += 1
            contents[name] = {
                "columns": [column.attname for column in tables.columns_of(table)],
                "rows": count,
            }
        made_at = timezone.now().isoformat()
        manifest = Manifest(FORMAT, settings.RELEASE, made_at, migration, finished_rounds, contents)
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))


def read_manifest(path: Path) -> Manifest:
    with _opened(path) as archive:
        return _manifest(archive)


@contextmanager
def unpacked(path: Path, folder: Path) -> Iterator[BaseDatabaseWrapper]:
    """The archive's club in a scratch database: checked row by row, then migrated to this release."""
    with tables.scratch_database(folder) as scratch:
        with _opened(path) as archive:
            manifest = _manifest(archive)
            MigrationExecutor(scratch).migrate([(tables.APP, manifest.migration)])
            with transaction.atomic(scratch.alias):
                for name, table in tables.tables_at(manifest.migration).items():
                    if name in LEFT_OUT:
                        continue
                    listed = manifest.tables[name]
                    rows = _rows(archive, name, table, listed["columns"])
                    if tables.insert_rows(table, rows, scratch) != listed["rows"]:
                        raise ValueError(f"rows are missing from {name}")
        MigrationExecutor(scratch).migrate([(tables.APP, tables.known_migrations()[-1])])
        yield scratch


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Unreadable(
                    f"This backup unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GB."
                )
            yield archive
    except OSError as error:
        raise Unreadable(f"{path.name} cannot be read: {error.strerror or 'it is damaged'}.") from error
    except _DAMAGE as error:
        cause = " ".join(str(error).split())[:120]
        raise Unreadable(f"This is not a Seven Marks backup, or it is damaged ({cause}).") from error


def _manifest(archive: zipfile.ZipFile) -> Manifest:
    with archive.open(MANIFEST) as file:
        fields = json.loads(file.read(MAX_MANIFEST_BYTES))
    if fields["format"] > FORMAT or fields["migration"] not in tables.known_migrations():
        release = str(fields.get("release", ""))[:20]
        raise Unreadable(
            f"This backup was made by a newer Seven Marks ({release}). Install that one to restore it."
        )
    return Manifest(**{name: fields[name] for name in Manifest.__dataclass_fields__})


def _rows(archive: zipfile.ZipFile, name: str, table: tables.Table, listed: list[str]) -> Iterator[list[Any]]:
    columns = [(column, listed.index(column.attname)) for column in tables.columns_of(table)]
    with io.BufferedReader(archive.open(_member(name))) as file:  # type: ignore[type-var]
        while line := file.readline(MAX_LINE_BYTES):
            row = json.loads(line)
            yield [
                row[index]
                if row[index] is None or isinstance(column, JSONField)
                else column.to_python(row[index])
                for column, index in columns
            ]


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def _plain(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)
