"""What serializers and filters are made from."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from difflib import get_close_matches
from functools import cached_property, partial
from typing import Any, cast

import django_filters
from django import forms
from django.db.models import Model, QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import SkipField
from rest_framework.validators import UniqueValidator

from league.access import Access
from league.basis import Facts, basis_of, row_facts
from league.models import Event
from league.queries.hidden_names import events_screen, screened

MAX_ID = 2**63 - 1


class StrictSerializer(serializers.Serializer[Any]):
    # Refuses a key that it cannot use, so that a misspelled setting is not silently dropped.
    # A docstring here would describe, in the schema, every serializer that has none of its own.

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            for name in data:
                if name not in self.fields:
                    close = get_close_matches(name[:60], list(self.fields), n=1)
                    hint = f" Did you mean {close[0]}?" if close else ""
                    raise serializers.ValidationError({name[:60]: [f"There is no such field.{hint}"]})
                if self.fields[name].read_only:
                    raise serializers.ValidationError({name: ["This cannot be set here."]})
        return super().to_internal_value(data)


class OutputSerializer(serializers.Serializer[Any]):
    # Shows the attributes that it names and no others, several times quicker than its parent would.
    # Names of one type may share a line: `wins = losses = IntegerField()`.

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {name: deepcopy(field) for name, field in self._declared_fields.items()}

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return {
            name: None if (value := getattr(instance, source)) is None else convert(value)
            for name, source, convert in self._converters
        }

    @cached_property
    def _converters(self) -> list[tuple[str, Any, Any]]:
        return [(name, field.source, field.to_representation) for name, field in self.fields.items()]


class Id(serializers.PrimaryKeyRelatedField[Any]):
    """A row by its id. `event_path` leads from the row to its event, which must be the one in the address."""

    default_error_messages = {"does_not_exist": "There is nothing here with the id {pk_value}."}

    def __init__(self, *, event_path: str = "", **options: Any) -> None:
        self.event_path = event_path
        super().__init__(pk_field=serializers.IntegerField(min_value=1, max_value=MAX_ID), **options)

    def get_queryset(self) -> QuerySet[Model]:
        rows = cast("QuerySet[Model]", super().get_queryset())
        return rows.filter(**{self.event_path: self.context["view"].event}) if self.event_path else rows


class StrictModelSerializer(StrictSerializer, serializers.ModelSerializer[Any]):
    # Takes its fields from a model, and leaves saving and uniqueness to the services.

    serializer_related_field = Id

    def get_validators(self) -> list[Any]:
        return []

    def include_extra_kwargs(self, kwargs: Any, extra_kwargs: Any) -> Any:
        if "validators" in kwargs:
            kwargs["validators"] = [
                one for one in kwargs["validators"] if not isinstance(one, UniqueValidator)
            ]
        return super().include_extra_kwargs(kwargs, extra_kwargs)


class ScreensNames(serializers.Serializer[Any]):
    # Keeps hidden members' names out of the fields in `free_text`, for everybody but directors.

    free_text: tuple[str, ...]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        shown, view = super().to_representation(instance), self.context["view"]
        if not view.for_director:
            if isinstance(instance, Event):
                screen = partial(self._events_screen, instance)
            else:
                screen = partial(screened, getattr(view, "event", None) or instance.event)
            shown |= {name: screen(shown[name]) for name in self.free_text}
        return shown

    @cached_property
    def _events_screen(self) -> Callable[[Event, str], str]:
        return events_screen()  # One serializer shows every row of a list.


class BasisField(serializers.CharField):
    """What a write is based on: shown with a row to those who may change it, and sent back with a change."""

    def __init__(self, facts: Callable[[Any], Facts] = row_facts) -> None:
        self.facts = facts
        help_text = "Send it back with a change. Changes made since you read it stand, or are `stale`."
        super().__init__(required=False, help_text=help_text)

    def get_attribute(self, instance: Any) -> str:
        if not Access.DIRECTOR.admits(self.context["request"].user):
            raise SkipField
        return basis_of(self.facts(instance))


class ConsentSerializer(StrictSerializer):
    """What any write may carry."""

    basis = serializers.CharField(
        default="",
        allow_blank=True,
        help_text="The one that you read. If things have changed since, this is `stale`.",
    )
    confirmed = serializers.BooleanField(
        default=False,
        help_text="Go ahead with the effects that `needs_confirmation` listed for this request.",
    )


CONSENT = frozenset(ConsentSerializer._declared_fields)


@extend_schema_field(int)
class WholeFilter(django_filters.Filter):  # type: ignore[misc]
    """An id or a count in a query string."""

    field_class = forms.IntegerField

    def __init__(self, field_name: str | None = None, **options: Any) -> None:
        super().__init__(field_name, min_value=0, max_value=MAX_ID, **options)


@extend_schema_field(bool)
class FlagFilter(django_filters.TypedChoiceFilter):  # type: ignore[misc]
    """`true` or `false`. Anything else is refused, where the library's own filter would ignore it."""

    def __init__(self, field_name: str | None = None, **options: Any) -> None:
        choices = [(word, word) for word in ("true", "false", "True", "False")]
        super().__init__(field_name, choices=choices, coerce=lambda word: word.lower() == "true", **options)
