"""An event's public flyer, and the form on which anybody can sign up."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from league.access import Access
from league.basis import row_facts
from league.files.exports.downloads import paper_size
from league.files.exports.previews import flyer_picture
from league.files.pdf.flyer import flyer_facts, flyer_pdf
from league.http.qr_links import flyer_address
from league.http.sign_up_rate import count_sign_up
from league.http.snapshots import public_file
from league.models import Event
from league.models.sign_ups import Flyer, SignUp
from league.queries.events.sign_ups import SignUpQueue, SignUpState, flyer_of, why_closed
from league.queries.visibility import entrants_by_name
from league.services.events import sign_ups
from league.services.events.events import change_event
from league.web.access import allow, caller, get_event
from league.web.caching import event_page
from league.web.forms import DollarsField, based_on, form_page, posted, refusals_on

_ON_LAPTOP = (
    "This site is on a laptop, so only phones on its Wi-Fi can reach the form. Signing up from home needs "
    "a hosted site. You can type or import sign-ups yourself."
)
_ANSWERS = {
    SignUpState.PENDING: "Thank you. We have the sign-up for {}, and the director will look it over.",
    SignUpState.WAITING_LIST: "Every place is taken, so {} is on the waiting list.",
    SignUpState.ACCEPTED: "{} had already signed up, and is entered.",
    SignUpState.DECLINED: "The director has set aside the sign-up for {}. Ask them about it.",
}


class FlyerForm(forms.ModelForm[Flyer]):
    field_order = ["place"]
    place = forms.CharField(max_length=120, required=False)  # It is stored on the event.
    fee = DollarsField(
        label="Entry fee", required=False, help_text="The site records it, and takes no money."
    )

    class Meta:
        model = Flyer
        fields = sign_ups.FLYER_FIELDS
        labels = {"details": "Anything else to say"}
        help_texts = {
            "contact": "A name, with a phone number or email address. Everyone can read it.",
            "cap": "Later sign-ups go on a waiting list. Empty means no limit.",
        }
        widgets = {"details": forms.Textarea({"rows": 4})}

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, instance=flyer_of(event), initial={"place": event.place})
        self.fields["cap"].label = f"Most {'teams' if event.of_teams else 'players'} that can play"
        self.fields["takes_sign_ups"].help_text = _ON_LAPTOP if settings.ON_LAPTOP else ""


class SignUpForm(forms.ModelForm[SignUp]):
    class Meta:
        model = SignUp
        fields = sign_ups.SIGN_UP_FIELDS
        labels = {
            "team_name": "Team name (optional)",
            "affiliation": "Company or town (optional)",
            "note": "Note (optional)",
        }
        widgets = {"phone": forms.TelInput({"autocomplete": "tel"})}

    def __init__(self, data: Any, event: Event, *, own: bool, initial: dict[str, Any] | None = None) -> None:
        """`own` is for somebody signing themselves up, where a director would be typing for others."""
        super().__init__(data, initial=initial)
        self.fields["name"].label = "Your name" if own else "Player"
        self.fields["name"].required = own
        self.fields["partner"].label = "Your partner’s name" if own else "Partner"
        self.fields["needs_partner"].label = "I need a partner" if own else "Needs a partner"
        if own:
            self.fields["phone"].help_text = "Give a phone number or an email. Only directors see them."
        if not (initial and any(map(initial.get, sign_ups.PARTNER_CONTACTS))):  # Only a list brings them.
            for name in sign_ups.PARTNER_CONTACTS:
                del self.fields[name]
        if not event.of_teams:
            for name in ("partner", "needs_partner", "team_name", "affiliation"):
                del self.fields[name]


@allow(Access.PUBLIC)
@event_page
def flyer(request: HttpRequest, event: Event) -> HttpResponse:
    return flyer_page(request, event)


def flyer_page(request: HttpRequest, event: Event) -> HttpResponse:
    queue, facts = SignUpQueue(event), flyer_facts(event)
    context = {
        "event": event,
        "flyer": queue.flyer,
        "open": not why_closed(event, queue.flyer),
        "places_left": queue.places_left,
        "facts": facts,
        "summary": " · ".join(facts.values()),
        "entered": entrants_by_name(event).filter(withdrawn=False),
    }
    return render(request, "events/flyer.html", context)


@allow(Access.PUBLIC)
@require_safe
def printed(request: HttpRequest, slug: str) -> HttpResponse:
    event, paper = get_event(request, slug), paper_size(request.GET.get("paper"))
    return public_file(request, flyer_pdf, event, paper, flyer_address(request, event))


@allow(Access.PUBLIC)
@require_safe
def picture(request: HttpRequest, slug: str) -> HttpResponse:
    return public_file(request, flyer_picture, get_event(request, slug))


@allow(Access.DIRECTOR)
def change_flyer(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)
    form = based_on(FlyerForm(posted(request), event), row_facts(flyer_of(event)) | {"place": event.place})
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            by, place = caller(request), form.cleaned_data.pop("place")
            sign_ups.change_flyer(by, event, **form.cleaned_data)
            change_event(by, event, place=place)
            messages.success(request, "The flyer is saved.")
            return redirect("flyer", slug)
    lead = "The public sees this with the date, until the first round is drawn."
    return form_page(request, form, "The flyer", "Save the flyer", event=event, lead=lead)


@allow(Access.PUBLIC)
def sign_up(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)
    form = SignUpForm(posted(request), event, own=True)
    if form.is_valid():
        with refusals_on(form):
            count_sign_up(request)
            made = sign_ups.sign_up(event, **form.cleaned_data)
            messages.success(request, _ANSWERS[SignUpQueue(event).state(made)].format(made))
            return redirect("flyer", slug)
    queue = SignUpQueue(event)
    context = {
        "event": event,
        "form": form,
        "flyer": queue.flyer,
        "closed": why_closed(event, queue.flyer),
        "full": queue.places_left == 0,
    }
    return render(request, "events/sign_up.html", context)
