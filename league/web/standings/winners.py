"""A finished event's winners, its prizes, and the club's past champions."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.access import Access
from league.models import Event, Prize, Stage
from league.queries.events.door import door
from league.queries.standings.champions import contested_events, with_champions
from league.queries.standings.winners import (
    podium_of,
    podium_stages,
    podiums,
    pot_of,
    prize_cents,
    prize_facts,
)
from league.queries.stories.story import opening
from league.services.standings.prizes import set_prizes
from league.web.access import allow, caller, get_event
from league.web.caching import club_page, event_page
from league.web.forms import DollarsField, based_on, form_page, posted, refusals_on

CHAMPIONS_PER_PAGE = 25
_PLACE = re.compile(r"([1-9]\d{0,2})(?:(?:st|nd|rd|th)(?: place)?\b[\s:.–-]*|[.):]\s+)(?=\S)", re.IGNORECASE)


class PrizeListField(forms.CharField):
    """A prize on each line, from first place down, as `$100`, `50%` or `3rd: $20`."""

    widget = forms.Textarea({"rows": 6})

    def __init__(self, stage: Stage | None, prizes: list[Prize]) -> None:
        worth = {prize.place: str(prize) for prize in reversed(prizes)}
        super().__init__(
            label=f"Prizes in {stage}" if stage else "Prizes",
            help_text="One to a line, from first place down: an amount such as $100, or a share such as 50%.",
            initial="\n".join(worth.get(place, "$0") for place in range(1, max(worth, default=0) + 1)),
            required=False,
            max_length=4000,
        )
        self.stage = stage

    def clean(self, value: Any) -> list[Prize]:
        prizes: list[Prize] = []
        for number, typed in enumerate(super().clean(value).splitlines(), 1):
            if line := typed.strip():
                place = prizes[-1].place + 1 if prizes else 1
                if named := _PLACE.match(line):
                    place, line = int(named[1]), line[named.end() :]
                prizes.append(self._prize(number, place, line))
        return prizes

    def _prize(self, number: int, place: int, line: str) -> Prize:
        try:
            if line.endswith("%"):
                share = forms.DecimalField(min_value=Decimal(0), max_value=Decimal(100), decimal_places=2)
                return Prize(stage=self.stage, place=place, percent=share.clean(line[:-1]))
            return Prize(stage=self.stage, place=place, amount=DollarsField().clean(line))
        except forms.ValidationError:
            raise forms.ValidationError(f"Line {number}: “{line[:30]}” is not like $100 or 50%.") from None


class PrizesForm(forms.Form):
    pot = DollarsField(label="The pot", required=False, help_text="Needed only for shares.")

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, initial={"pot": pot_of(event)})
        prizes = list(event.prizes.select_related("stage"))
        stages = podium_stages(event)
        self.lists = {f"prizes_{stage.pk}" if stage else "prizes": stage for stage in stages}
        for name, stage in self.lists.items():
            self.fields[name] = PrizeListField(
                stage, [one for one in prizes if podium_of(one, stages) == stage]
            )
        if collected := door(event, real_names=False).collected:
            self.fields["pot"].help_text += f" Check-in has recorded ${collected:,.2f} in fees."

    def prizes(self) -> list[Prize]:
        return [prize for name in self.lists for prize in self.cleaned_data[name]]


@allow(Access.PUBLIC)
@event_page
def winners(request: HttpRequest, event: Event) -> HttpResponse:
    return winners_page(request, event)


def winners_page(request: HttpRequest, event: Event) -> HttpResponse:
    found = podiums(event)
    context = {"event": event, "podiums": found, "story": opening(event) if found else None}
    return render(request, "standings/winners.html", context)


@allow(Access.DIRECTOR)
def prizes(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)
    form = based_on(PrizesForm(posted(request), event), prize_facts(event))
    if form.is_valid():
        with refusals_on(form):
            sent = form.cleaned_data
            set_prizes(caller(request), event, form.prizes(), pot=sent["pot"])
            total = Decimal(sum(prize_cents(form.prizes(), sent["pot"]))) / 100
            left = (
                f", which leaves ${sent['pot'] - total:,.2f} of the pot" if (sent["pot"] or 0) > total else ""
            )
            messages.success(request, f"The prizes are saved. They come to ${total:,.2f}{left}.")
            return redirect("winners" if podiums(event) else "event-setup", slug)
    lead = (
        "Those who tie share the prizes of the places that they fill, and a prize that nobody wins "
        "is shared out among the rest. The site only does the arithmetic."
    )
    return form_page(request, form, "Prizes", "Save prizes", event=event, lead=lead)


@allow(Access.PUBLIC)
@club_page
def champions(request: HttpRequest) -> HttpResponse:
    page = Paginator(contested_events(request.user), CHAMPIONS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "standings/champions.html", {"page": page, "champions": with_champions(page)})
