"""Querysets that are compiled once, for reads that every save, poll or live page makes.

Django takes several times longer to write a small query's SQL than the database takes to run it.

    @prepared
    def _seats(match: int) -> QuerySet[Seat]:
        return Seat.objects.filter(side__match=match).select_related("player")

    seats = _seats(7)  # A list, read afresh.

The function is run once with stand-ins for its arguments, which each call replaces among the query's
parameters. So it may only hand its arguments to lookups, unchanged, and depend on nothing else.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import connection, connections
from django.db.models import Model, QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")

# Each length of list is compiled apart, so a list is padded to one of these by repeating its last id.
_LIST_LENGTHS = (1, 4, 16, 64, 256)
_FIRST_STAND_IN = 32_042  # No query has it as a constant, and it fits the smallest integer column.

# For each argument: its type, or the length of a list of ids.
_Shape = tuple[type | int, ...]


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Return a function that gives the rows of `build`, whose arguments are ids, texts or lists of ids."""

    @wraps(build)
    def read(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        if kwargs or not all(map(_is_plain, args)):
            return list(build(*args, **kwargs))
        given = [_padded(one) if isinstance(one, list) else one for one in args]
        shape: _Shape = tuple(len(one) if isinstance(one, list) else type(one) for one in given)
        return _statement(build, connection.vendor, shape).rows(list(_flat(given)))

    return read


def reload(row: Model) -> None:
    """Do as `row.refresh_from_db()` does, with a prepared query."""
    if not (found := _by_id(type(row))(row.pk)):
        raise row.DoesNotExist  # type: ignore[attr-defined]
    vars(row).pop("_prefetched_objects_cache", None)
    vars(row).update(vars(found[0]))


@cache
def _by_id(model: type[Model]) -> Callable[[int], list[Model]]:
    return prepared(lambda pk: model._base_manager.filter(pk=pk).order_by())


@cache
def _statement(build: Callable[..., QuerySet[Any, Any]], vendor: str, shape: _Shape) -> "_Statement":
    return _Statement(build, shape)


class _Statement:
    def __init__(self, build: Callable[..., QuerySet[Any, Any]], shape: _Shape) -> None:
        numbers = count(_FIRST_STAND_IN)
        args = [
            [next(numbers) for _ in range(one)] if isinstance(one, int) else one(next(numbers))
            for one in shape
        ]
        self._queryset = build(*args)
        self._compiler = self._queryset.query.get_compiler(self._queryset.db)
        self._sql, self._params = self._compiler.as_sql()
        self._stand_ins = list(_flat(args))
        if not all(one in self._params for one in self._stand_ins):
            raise TypeError(f"{build.__name__} must hand each of its arguments to a lookup, unchanged.")

    def rows(self, values: Sequence[object]) -> list[Any]:
        given = dict(zip(self._stand_ins, values, strict=True))
        params = [given.get(one, one) if isinstance(one, int | str) else one for one in self._params]
        queryset: Any = self._queryset.all()
        compiler: Any = copy(self._compiler)
        compiler.connection = connections[queryset.db]  # This thread's.
        compiler.as_sql = lambda: (self._sql, params)
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)


def _is_plain(value: object) -> bool:
    """Whether Django would write the usual SQL for a value. For None, a huge id or no ids it does not."""
    if type(value) is list:
        fits = 0 < len(value) <= _LIST_LENGTHS[-1]
        return fits and all(type(one) is int and _is_plain(one) for one in value)
    return type(value) is str or (type(value) is int and 0 <= value < 2**31)


def _padded(ids: list[int]) -> list[int]:
    length = next(length for length in _LIST_LENGTHS if length >= len(ids))
    return ids + ids[-1:] * (length - len(ids))


def _flat(args: Iterable[Any]) -> Iterator[object]:
    for one in args:
        yield from one if isinstance(one, list) else [one]
