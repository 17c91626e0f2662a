from typing import TypeVar

from django.db.models import Model

M = TypeVar("M", bound=Model)


def one_by(model: type[M], column: str, value: object) -> M | None:
    """The row with this value in a unique column, for what every poll asks.

    Composing the query through the ORM costs several times as much as running it.
    """
    rows = model._default_manager.raw(f"SELECT * FROM {model._meta.db_table} WHERE {column} = %s", [value])
    return next(iter(rows), None)
