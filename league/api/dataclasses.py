"""A query's result in JSON exactly as it is, with a schema read from its annotations."""

from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from rest_framework import serializers

_FIELDS: dict[type, type[serializers.Field[Any, Any, Any, Any]]] = {
    bool: serializers.BooleanField,
    float: serializers.FloatField,
    int: serializers.IntegerField,
    str: serializers.CharField,
}


def plain(value: Any) -> Any:
    """Dataclasses and named tuples become objects. Several times quicker than a serializer."""
    if isinstance(value, str | int | float | NoneType):
        return value
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if hasattr(value, "_fields"):
        return dict(zip(value._fields, map(plain, value), strict=True))
    return [plain(item) for item in value]


@cache
def mirror(kind: type, prefix: str = "") -> type[serializers.Serializer[Any]]:
    """Describes `plain` of this class. The classes within it get its name in front of theirs."""
    own = {name: _field(hint, prefix or kind.__name__) for name, hint in get_type_hints(kind).items()}
    return type(f"{prefix}{kind.__name__}Serializer", (serializers.Serializer,), own)


def _field(hint: Any, prefix: str, **options: Any) -> serializers.Field[Any, Any, Any, Any]:
    if isinstance(hint, UnionType):
        (kind,) = set(get_args(hint)) - {NoneType}
        return _field(kind, prefix, allow_null=True)
    if get_origin(hint) in (list, tuple):
        return serializers.ListField(child=_field(get_args(hint)[0], prefix), **options)
    return (_FIELDS.get(hint) or mirror(hint, prefix))(**options)
