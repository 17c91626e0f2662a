"""The director's list of captains: copying, printing and revoking their links, and their home addresses."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from league.access import Access
from league.basis import basis_of, row_facts
from league.files.exports.downloads import paper_size
from league.files.pdf.captain_letters import captain_letters_pdf
from league.http.captain_links import captain_addresses, reaches_homes
from league.http.drafts import site_for_drafts, site_nearby
from league.http.qr_links import SECRET_HEADERS, home_trouble
from league.queries.notices.account import may_send, site_from_home
from league.queries.notices.by_hand import link_drafts
from league.services.live.captains import captain_of, captains_of, change_captain, revoke_captain
from league.web.access import allow, caller, get_event
from league.web.forms import based_on, refusals_on


class HomeForm(forms.Form):
    home = forms.CharField(
        label="Home address and phone",
        max_length=200,
        required=False,
        help_text="Only directors, this captain and the captains who are to visit can see it.",
    )
    phone = forms.CharField(
        label="Captain’s phone",
        max_length=30,
        required=False,
        help_text="The captains who are to play this team see it. Empty takes a player’s from the roster.",
    )
    email = forms.EmailField(
        label="Captain’s email", required=False, help_text="The team’s players get its messages too."
    )


@allow(Access.DIRECTOR)
@require_safe
def captains(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_event(request, slug)
    addresses = captain_addresses(request, captains_of(caller(request), event))
    context = {
        "event": event,
        "addresses": addresses,
        "reaches_homes": reaches_homes(),
        "phone_trouble": home_trouble(request),
        "drafts": link_drafts(event, site_for_drafts(request), site_nearby(request)),
        "can_mail_links": may_send() and bool(site_from_home()),
    }
    response = render(request, "captains/list.html", context)
    response["Cache-Control"] = SECRET_HEADERS["Cache-Control"]
    return response


@allow(Access.DIRECTOR)
@require_safe
def letters(request: HttpRequest, slug: str) -> HttpResponse:
    event, paper = get_event(request, slug), paper_size(request.GET.get("paper"))
    addresses = captain_addresses(request, captains_of(caller(request), event, withdrawn=False))
    response = captain_letters_pdf(event, addresses, paper).response()
    for name, value in SECRET_HEADERS.items():
        response[name] = value
    return response


@allow(Access.DIRECTOR)
def change(request: HttpRequest, slug: str, entrant_id: int) -> HttpResponse:
    event, by = get_event(request, slug), caller(request)
    entrant = get_object_or_404(event.entrants, pk=entrant_id)
    captain = captain_of(by, entrant)
    if "revoke" in request.POST:
        revoke_captain(by, captain)
        messages.success(request, f"The old link of {entrant} no longer works. Give them the new one.")
        return redirect("captains", slug)
    form = based_on(HomeForm(request.POST or None, initial=row_facts(captain)), captain)
    if form.is_valid():
        with refusals_on(form):
            change_captain(by, captain, **form.cleaned_data)
            messages.success(request, f"The address of {entrant} is saved.")
            return redirect("captains", slug)
    context = {"event": event, "entrant": entrant, "form": form, "link_basis": basis_of(captain.link_facts)}
    return render(request, "captains/change.html", context)
