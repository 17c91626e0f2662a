"""Inserting many rows at once."""

from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.models import Model

Stored = int | str | None


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Stored]]) -> None:
    """Insert rows in plain SQL, since making so many models would take up most of the lock's time."""
    quote = connection.ops.quote_name
    names, places = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    if values := list(rows):
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})", values
            )
