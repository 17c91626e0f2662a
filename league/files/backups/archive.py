"""The archive: a zip of `manifest.json`, a file of JSON rows for each table, and a list of pictures."""

import base64
import datetime
import io
import json
import shutil
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DatabaseError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.duration import duration_iso_string

from league.errors import Unreadable
from league.files.backups import pictures, tables
from league.files.backups.pictures import Root
from league.hosting.outages import NO_ROOM, outage_behind
from league.hosting.serving.priority import give_way

FORMAT = 1
MANIFEST = "manifest.json"
MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_LINE_BYTES = 128 * 1024**2
MAX_MANIFEST_BYTES = 1024**2
# Built again on first use.
LEFT_OUT = {"matchstamps", "receipt", "storedstandings"}
# These only follow a change to another table, or a backup, so a change to them alone calls for no backup.
FOLLOWERS = {"logentry", "rating", "ratingsbuild"}

_ROWS_A_TURN = 100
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

    @property
    def moment(self) -> datetime.datetime:
        return datetime.datetime.fromisoformat(self.made_at).astimezone(datetime.UTC)


def write_archive(
    file: IO[bytes], database: BaseDatabaseWrapper, *, finished_rounds: int | None, complete: bool
) -> None:
    """Write the club. A `complete` archive holds its pictures, and any other shares the backups folder's."""
    migration = tables.applied_migration(database)
    if migration is None:
        raise Unreadable("There is no club here yet to back up. Start it once with: sevenmarks serve")
    encode = json.JSONEncoder(default=plain, separators=(",", ":")).encode
    made_at, contents = timezone.now().isoformat(), {}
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
                    if not (count % _ROWS_A_TURN or connection.in_atomic_block):
                        give_way()
            contents[name] = {
                "columns": [column.attname for column in tables.columns_of(table)],
                "rows": count,
            }
        names = sorted(pictures.names_in(settings.DATA_DIR))
        archive.writestr(pictures.LIST, "\n".join(names))
        if complete:
            pictures.embed(archive, names)
        else:
            pictures.share(names)
        manifest = Manifest(FORMAT, settings.RELEASE, made_at, migration, finished_rounds, contents)
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))


def write_complete_copy(path: Path, file: IO[bytes]) -> None:
    """Copy an archive to a file that can also be read, adding the pictures that it only lists."""
    with _opened(path) as root:
        lacking, inside = _not_held(root), getattr(root, "at", "")
    if path.is_dir():
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for part in filter(Path.is_file, path.rglob("*")):
                archive.write(part, part.relative_to(path))
    else:
        with path.open("rb") as source:
            shutil.copyfileobj(source, file)
    if lacking:
        with zipfile.ZipFile(file, "a") as archive:
            pictures.embed(archive, lacking, inside)


def shared_pictures(path: Path) -> Collection[str]:
    """The pictures that an archive lists and does not hold."""
    with _opened(path) as root:
        return _not_held(root)


def read_pictures(path: Path) -> Iterator[tuple[str, bytes | None]]:
    """Each picture that an archive lists, from it, from beside it or from this computer. None if lost."""
    with _opened(path) as root:
        for name in pictures.listed(root):
            content = pictures.find(name, root, path.parent)
            if content is None and (root / pictures.FOLDER / name).is_file():
                raise ValueError(f"the picture {name[:8]} has been changed")
            yield name, content


def read_manifest(path: Path) -> Manifest:
    with _opened(path) as root:
        return _manifest(root)


def read_table(path: Path, name: str) -> list[dict[str, Any]]:
    """Return the rows of one table as an archive has them, unchecked. One that it lacks has none."""
    with _opened(path) as root:
        if (listed := _manifest(root).tables.get(name)) is None:
            return []
        with _open(root, _member(name)) as file:
            return [dict(zip(listed["columns"], json.loads(line), strict=True)) for line in file]


def read_lines(path: Path, name: str, table: tables.Table) -> Iterator[tuple[bytes, list[Any]]]:
    """Give each line of a table with its JSON. Refuse a table that is short, or has other columns."""
    with _opened(path) as root:
        listed, count = _manifest(root).tables[name], 0
        if listed["columns"] != [column.attname for column in tables.columns_of(table)]:
            raise ValueError(f"{name} has other columns")
        for line in _lines(root, name):
            count += 1
            yield line, json.loads(line)
        if count != listed["rows"]:
            raise ValueError(f"rows are missing from {name}")


def as_rows(path: Path, table: tables.Table, lines: Iterable[bytes]) -> Iterator[list[Any]]:
    """Give lines from `read_lines` as rows to insert. Refuse a value that its column cannot hold."""
    with _opened(path):
        yield from _rows(lines, table, [column.attname for column in tables.columns_of(table)])


def checksums(path: Path) -> dict[str, tuple[int, int]]:
    """Return what differs between two archives of ours whenever the club does. A damaged one has none."""
    ignored = {MANIFEST, *map(_member, FOLLOWERS)}
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    except (OSError, zipfile.BadZipFile):
        return {}
    return {
        one.filename: (one.CRC, one.file_size)
        for one in members
        if one.filename not in ignored and not one.filename.startswith(f"{pictures.FOLDER}/")
    }


@contextmanager
def unpacked(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Put the archive's club in a scratch database: checked row by row, then migrated to this release."""
    manifest = read_manifest(path)
    with tables.empty_club(manifest.migration) as scratch:
        with _opened(path) as root, transaction.atomic(scratch.alias):
            for name, table in tables.tables_at(manifest.migration).items():
                if name in LEFT_OUT:
                    continue
                listed = manifest.tables[name]
                rows = _rows(_lines(root, name), table, listed["columns"])
                if tables.insert_rows(table, rows, scratch) != listed["rows"]:
                    raise ValueError(f"rows are missing from {name}")
        if manifest.migration != tables.latest_migration():
            MigrationExecutor(scratch).migrate([(tables.APP, tables.latest_migration())])
        yield scratch


@contextmanager
def _opened(path: Path) -> Iterator[Root]:
    """Give the folder that has the manifest: in a zip, or on the disk once a browser has unpacked that."""
    try:
        with ExitStack() as held:
            yield path if path.is_dir() else _root(held.enter_context(zipfile.ZipFile(path)))
    except OSError as error:
        raise Unreadable(f"{path.name} cannot be read: {error.strerror or 'it is damaged'}.") from error
    except _DAMAGE as error:
        if outage_behind(error) is NO_ROOM:
            raise  # The scratch database has filled the disk, and the archive is not at fault.
        cause = " ".join(str(error).split())[:120]
        raise Unreadable(f"This is not a Seven Marks backup, or it is damaged ({cause}).") from error


def _root(archive: zipfile.ZipFile) -> zipfile.Path:
    """Where the backup is in a zip. Zipping an unpacked one again puts it inside a folder."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise Unreadable(f"This backup unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GB.")
    manifests = [name for name in archive.namelist() if PurePosixPath(name).name == MANIFEST]
    if len(manifests) > 1:
        raise Unreadable(f"This zip holds {len(manifests)} backups. Unpack it, and choose one of them.")
    return zipfile.Path(archive, manifests[0].removesuffix(MANIFEST) if manifests else "")


def _open(root: Root, name: str) -> IO[bytes]:
    if not (root / name).is_file():
        raise ValueError(f"it has no {name}")
    return (root / name).open("rb")


def _not_held(root: Root) -> list[str]:
    return [name for name in pictures.listed(root) if not (root / pictures.FOLDER / name).is_file()]


def _manifest(root: Root) -> Manifest:
    with _open(root, MANIFEST) as file:
        fields = json.loads(file.read(MAX_MANIFEST_BYTES))
    if fields["format"] > FORMAT or fields["migration"] not in tables.known_migrations():
        release = str(fields.get("release", ""))[:20]
        raise Unreadable(
            f"This backup was made by a newer Seven Marks ({release}). Install that one to restore it."
        )
    manifest = Manifest(**{name: fields[name] for name in Manifest.__dataclass_fields__})
    if manifest.moment.year not in range(1970, 9999):
        raise ValueError("its date cannot be right")
    return manifest


def _lines(root: Root, name: str) -> Iterator[bytes]:
    with io.BufferedReader(_open(root, _member(name))) as file:  # type: ignore[type-var]
        while line := file.readline(MAX_LINE_BYTES):
            yield line


def _rows(lines: Iterable[bytes], table: tables.Table, listed: list[str]) -> Iterator[list[Any]]:
    columns = tables.columns_of(table)
    places = [listed.index(column.attname) for column in columns]
    rows = ([row[place] for place in places] for row in map(json.loads, lines))
    return tables.converted(rows, columns, lambda column: column.to_python)


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def plain(value: object) -> str:
    """Return the text that stands in an archive for a value that JSON lacks."""
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)
