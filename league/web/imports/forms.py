"""The forms for choosing a file, and for what a file of results may not say for itself."""

from typing import Any

from django import forms

from league.files.tables import limits
from league.models import Event, Import
from league.queries.club.rule_sets import rule_sets

_RESULT_CHOICES = ("event", "rules_name", "time_called", "published")


class EventField(forms.ModelChoiceField[Event]):
    def label_from_instance(self, obj: Event) -> str:
        return f"{obj.date}: {obj.name}"


class ChoicesForm(forms.Form):
    """What a file of results may not say for itself."""

    event = EventField(
        Event.objects.only("name", "date"),
        required=False,
        label="Put the games in",
        empty_label="The events that the rows name",
        help_text="A row’s event is found by its name and date, and is added if the club has no such event.",
    )
    rules_name = forms.ChoiceField(label="Rules of new events", initial="straight")
    time_called = forms.BooleanField(required=False, label="Count a game that stops short as time called")
    published = forms.BooleanField(required=False, initial=True, label="Show new events on the public pages")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        rules = self.fields["rules_name"]
        assert isinstance(rules, forms.ChoiceField)
        rules.choices = [(one.name, one.title) for one in rule_sets()]


class ResultChoicesForm(ChoicesForm):
    """The choices on a preview of results."""

    ranks = forms.ChoiceField(
        required=False,
        label="New events rank",
        choices=[("", "Teams, unless partners change"), *Event.Ranks.choices],
    )

    @classmethod
    def of(cls, upload: Import) -> "ResultChoicesForm":
        return cls(initial={name: getattr(upload, name) for name in cls.base_fields})


class UploadForm(ChoicesForm):
    file = forms.FileField(
        required=False,
        allow_empty_file=True,
        help_text=f"Excel, LibreOffice or CSV, up to {limits.MAX_BYTES // limits.MEGABYTE} MB.",
    )
    text = forms.CharField(
        required=False,
        strip=False,
        label="Or paste cells",
        help_text="Copy them from the spreadsheet, with its headings if it has any.",
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
    )
    field_order = ["file", "text"]

    def __init__(self, kind: Import.Kind, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if kind == Import.Kind.ROSTER:
            for name in _RESULT_CHOICES:
                del self.fields[name]
