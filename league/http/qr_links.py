"""Addresses that work from a phone, whichever one the director's own browser is using."""

from collections.abc import Sequence
from typing import cast

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from league.caller import Caller
from league.errors import Refused
from league.hosting import pen
from league.hosting.lan import lan_addresses
from league.hosting.server import running
from league.models import Account, Event
from league.queries.rounds.cards import MatchCard
from league.services.live.links import links_for_sheets, links_for_tables

# For whatever has a link's secret in its address or its body.
SECRET_HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex"}

_NO_NETWORK = "This computer is on no network, so phones cannot reach it. Join the Wi-Fi first."
_NOT_LISTENING = "Phones cannot reach this computer yet. A director can turn them on: Club, then Phones."


def phone_site(request: HttpRequest) -> str:
    """The site's address, with no closing slash."""
    if site := _site(request):
        return site
    raise Refused(_NO_NETWORK)


def phone_trouble(request: HttpRequest) -> str:
    """Why a phone could not open a QR code printed now, if it could not."""
    if settings.SITE_URL or not _is_local(request):
        return ""
    if not ((server := running()) and server.lan):
        return _NOT_LISTENING
    return "" if lan_addresses() else _NO_NETWORK


def home_site(request: HttpRequest) -> str:
    """Return the address for what is read at home: any website of the club's, or else `phone_site`."""
    return pen.website() or phone_site(request)


def home_trouble(request: HttpRequest) -> str:
    """Say why a phone could not open `home_site`, if it could not."""
    return "" if pen.website() else phone_trouble(request)


def flyer_address(request: HttpRequest, event: Event) -> str:
    """Return the address for a flyer's code, or "" if none would open."""
    return "" if home_trouble(request) else home_site(request) + reverse("flyer", args=[event.slug])


def sheet_links(request: HttpRequest, cards: Sequence[MatchCard]) -> dict[int, str]:
    """The address for each match's printed sheet, by match id. With phones off, sheets go without."""
    site = "" if phone_trouble(request) else _site(request)
    if not (site and cards):
        return {}
    event = cards[0].match.round.stage.event
    links = links_for_sheets(Caller(cast(Account, request.user)), event, (card.match for card in cards))
    return {match: site + link.get_absolute_url() for match, link in links.items()}


def card_links(request: HttpRequest, event: Event) -> dict[int, str]:
    """The address for each table's card, by table."""
    site = phone_site(request)
    links = links_for_tables(Caller(cast(Account, request.user)), event)
    return {link.table: site + link.get_absolute_url() for link in links if link.table}


def _site(request: HttpRequest) -> str:
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    if not _is_local(request):
        return f"{request.scheme}://{request.get_host()}"
    port = split_domain_port(request.get_host())[1] or "80"
    return next((f"http://{address}:{port}" for address in lan_addresses()), "")


def _is_local(request: HttpRequest) -> bool:
    host = split_domain_port(request.get_host())[0]
    return host in ("localhost", "[::1]", "0.0.0.0") or host.startswith("127.")
