"""The forms for a season and its events."""

import re
from typing import Any

from django import forms
from django.db.models import Q

from league.models import Event, Season
from league.services.standings.seasons import SEASON_FIELDS
from league.web.forms import CheckedField, DateInput


class PointsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,;/]+", re.sub(r"(?<=\d)[-–]", " ", super().clean(value)))
        for word in words:
            if not re.fullmatch(r"[0-9]{1,9}", word):
                raise forms.ValidationError(f"“{word}” is not a whole number of points.")
        return [int(word) for word in words]


class SeasonForm(forms.ModelForm[Season]):
    place_points = PointsField(
        label="Points for places",
        required=False,
        max_length=1200,
        help_text="Only when ranking by places. The winner’s come first, as in 10, 7, 5, 3, 1.",
    )

    class Meta:
        model = Season
        fields = SEASON_FIELDS
        widgets = {"ranks": forms.RadioSelect, "method": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["attendance_points"].required = self.fields["games_to_qualify"].required = False

    def clean_attendance_points(self) -> int:
        return self.cleaned_data["attendance_points"] or 0

    def clean_games_to_qualify(self) -> int:
        return self.cleaned_data["games_to_qualify"] or 0


class EventsField(CheckedField[Event]):
    season: Season

    def label_from_instance(self, event: Event) -> str:
        notes = [f"{event.date:%b} {event.date.day}, {event.date.year}"]
        if not event.published:
            notes.append("not public")
        if self.season.of_teams and not event.of_teams:
            notes.append("has no teams")
        if event.season and event.season != self.season:
            notes.append(f"now in {event.season}")
        return " · ".join([event.name, *notes])


class SeasonEventsForm(forms.Form):
    since = forms.DateField(label="From", required=False, widget=DateInput)
    until = forms.DateField(label="To", required=False, widget=DateInput)
    events = EventsField(
        Event.objects.select_related("season"),
        label="Events in this season",
        required=False,
        help_text="An event is in one season at most, so checking it takes it out of any other.",
    )

    def __init__(self, data: Any, season: Season) -> None:
        super().__init__(data, initial={"events": list(season.events.values_list("pk", flat=True))})
        self.fields["events"].season = season  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "This is before the first date.")
        elif "add" in self.data and not (since or until or self.errors):
            self.add_error("since", "Give a first date, a last date, or both.")
        elif (since or until) and not self._between():
            self.add_error(
                "since" if since else "until",
                "Nothing was saved: no event on those dates is free to add. "
                "To take one from another season, empty the dates and check it below.",
            )
        return self.cleaned_data

    def chosen(self) -> list[Event]:
        """The events that are checked, and those between the dates that are in no season."""
        return [*self.cleaned_data["events"], *self._between()]

    def _between(self) -> list[Event]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        between = (Q(date__gte=since) if since else Q()) & (Q(date__lte=until) if until else Q())
        return list(Event.objects.filter(between, season=None)) if between else []
