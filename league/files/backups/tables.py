"""The club's tables as plain rows, at whatever migration a database stands."""

import sqlite3
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from league.files.backups.disk import backups_folder, scratch_folder

APP = "league"
BATCH = 500

Table = type[Model]

# A value of this type is the same in an archive, in Python and in the database. Most of a club is these.
_PLAIN: dict[type, type] = {
    **dict.fromkeys((models.BigAutoField, models.ForeignKey, models.PositiveSmallIntegerField), int),
    **dict.fromkeys((models.CharField, models.TextField), str),
    models.BooleanField: bool,
}

# The file of an empty database for each migration, since making its tables costs more than filling them.
_empty_files: dict[str, bytes] = {}


def applied_migration(database: BaseDatabaseWrapper) -> str | None:
    """Return the last of our migrations that the database has had. They form one numbered line."""
    applied = MigrationRecorder(database).applied_migrations()
    return max((name for app, name in applied if app == APP), default=None)


@cache
def all_migrations() -> frozenset[tuple[str, str]]:
    """Return every app's migrations, by label and name, without the time and memory of loading them."""
    return frozenset(
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in iter_modules([str(Path(app.path, "migrations"))])
    )


def known_migrations() -> list[str]:
    return sorted(name for app, name in all_migrations() if app == APP)


def latest_migration() -> str:
    return known_migrations()[-1]


@cache
def tables_at(migration: str) -> dict[str, Table]:
    """Return the model of each table as a migration left it, by the table's name in an archive."""
    today = migration == latest_migration()
    registry = apps if today else MigrationLoader(None).project_state((APP, migration)).apps
    found = registry.get_app_config(APP).get_models(include_auto_created=True)
    return {str(model._meta.model_name): model for model in found}


def activity(tables: Iterable[Table], database: BaseDatabaseWrapper) -> str:
    """Return each table's highest id and sum of revisions, which are cheap and move with most writes."""
    figures = []
    for table in tables:
        name = database.ops.quote_name(table._meta.db_table)
        if table._meta.auto_field:
            figures.append(f"(SELECT MAX(id) FROM {name})")
        if any(column.name == "revision" for column in columns_of(table)):
            figures.append(f"(SELECT SUM(revision) FROM {name})")
    with database.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(figures)}")
        return " ".join(map(str, cursor.fetchone()))


def columns_of(table: Table) -> "list[Field[Any, Any]]":
    return list(table._meta.concrete_fields)


def read_rows(table: Table, database: BaseDatabaseWrapper) -> Iterator[tuple[Any, ...]]:
    names = [column.attname for column in columns_of(table)]
    return table._base_manager.using(database.alias).order_by("pk").values_list(*names).iterator(BATCH)


def converted(
    rows: Iterable[Iterable[Any]],
    columns: "Sequence[Field[Any, Any]]",
    converter: "Callable[[Field[Any, Any]], Callable[[Any], Any]]",
) -> Iterator[list[Any]]:
    """Put each value through its column's converter, but for nulls and those that need none."""
    steps = [(_PLAIN.get(type(column)), converter(column)) for column in columns]
    for row in rows:
        yield [
            value if value is None or type(value) is plain else convert(value)
            for (plain, convert), value in zip(steps, row, strict=True)
        ]


def insert_rows(table: Table, rows: Iterable[Sequence[Any]], database: BaseDatabaseWrapper) -> int:
    """Insert rows in plain SQL, since saving through a model would stamp each with today's date."""
    columns = columns_of(table)
    quote = database.ops.quote_name
    names = ", ".join(quote(str(column.column)) for column in columns)
    insert = (
        f"INSERT INTO {quote(table._meta.db_table)} ({names}) VALUES ({', '.join(['%s'] * len(columns))})"
    )
    prepared = converted(rows, columns, lambda column: partial(column.get_db_prep_save, connection=database))
    count = 0
    with database.cursor() as cursor:
        while batch := list(islice(prepared, BATCH)):
            cursor.executemany(insert, batch)
            count += len(batch)
    return count


def replace_rows(tables: Sequence[Table], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace the target's rows. Call inside a transaction, whose commit checks the foreign keys."""
    with target.cursor() as cursor:
        for table in tables:
            cursor.execute(f"DELETE FROM {target.ops.quote_name(table._meta.db_table)}")
        for table in tables:
            insert_rows(table, read_rows(table, source), target)
            raise_next_id(table, target)


def raise_next_id(table: Table, database: BaseDatabaseWrapper) -> None:
    """Number new rows past the restored ones, and past any that a page from before may still name."""
    if database.vendor != "postgresql" or not table._meta.auto_field:
        return  # SQLite does so by itself.
    name, column = database.ops.quote_name(table._meta.db_table), str(table._meta.pk.column)
    with database.cursor() as cursor:
        cursor.execute(
            f"SELECT setval(ids, GREATEST(nextval(ids), (SELECT MAX({column}) FROM {name}))) "
            "FROM pg_get_serial_sequence(%s, %s) AS ids",
            [name, column],
        )


def lock_out_writers(tables: Iterable[Table], database: BaseDatabaseWrapper) -> None:
    """Block other writers until the transaction ends, as SQLite's transactions here already do."""
    if database.vendor == "postgresql":
        names = ", ".join(database.ops.quote_name(table._meta.db_table) for table in tables)
        with database.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {names} IN EXCLUSIVE MODE")


@contextmanager
def empty_club(migration: str) -> Iterator[BaseDatabaseWrapper]:
    """Make a scratch database with the tables of a migration, and no rows in them."""
    with _scratch_database() as database:
        file = Path(database.settings_dict["NAME"])
        if migration in _empty_files:
            file.write_bytes(_empty_files[migration])
        else:
            _make_tables(migration, database)
            database.close()
            _empty_files[migration] = file.read_bytes()
        yield database


def _make_tables(migration: str, database: BaseDatabaseWrapper) -> None:
    if migration != latest_migration():
        MigrationExecutor(database).migrate([(APP, migration)])
        return
    with database.schema_editor() as editor:
        for model in apps.get_app_config(APP).get_models():
            editor.create_model(model)


@contextmanager
def _scratch_database() -> Iterator[BaseDatabaseWrapper]:
    """Name a SQLite database that only this thread knows of."""
    with scratch_folder(backups_folder()) as scratch:
        alias = f"scratch-{uuid.uuid4().hex}"
        wanted = {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": scratch / "club.sqlite3",
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"},
        }
        filled = connections.configure_settings({DEFAULT_DB_ALIAS: wanted})[DEFAULT_DB_ALIAS]
        connections[alias] = database = DatabaseWrapper(filled, alias)
        try:
            yield database
        finally:
            database.close()
            del connections[alias]


@contextmanager
def steady_copy() -> Iterator[BaseDatabaseWrapper]:
    """Give the club as it is at one moment, to read at leisure while sheets go on being saved."""
    live = connections[DEFAULT_DB_ALIAS]
    if live.in_atomic_block:
        yield live
    elif live.vendor == "postgresql":
        with transaction.atomic():
            with live.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield live
    else:
        # A long read would keep SQLite's writers waiting, and copying its pages takes a moment.
        with _scratch_database() as copy:
            live.ensure_connection()
            with closing(sqlite3.connect(copy.settings_dict["NAME"])) as file:
                file.execute("PRAGMA synchronous=OFF")
                live.connection.backup(file)
            yield copy
