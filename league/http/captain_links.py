"""What the pages and the API share about captains' links: their addresses, and the limit on their writes."""

from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest

from league.errors import Refused
from league.hosting import pen
from league.http import throttling
from league.http.qr_links import home_site
from league.models.live import Captain
from league.queries.live.captains import find_captain

CAPTAIN_WRITES = throttling.Rate("changes from this link", 20)


def captain_for(request: HttpRequest, token: str) -> Captain | None:
    """The captain whose link this is. A write counts against the link's limit."""
    captain = throttling.look_up(request, token, find_captain)
    if captain and request.method == "POST":
        CAPTAIN_WRITES.spend(captain.pk)
    return captain


def reaches_homes() -> bool:
    """Whether a phone at somebody's home could open the site."""
    return bool(pen.website()) or not settings.ON_LAPTOP


def captain_addresses(request: HttpRequest, captains: Iterable[Captain]) -> dict[Captain, str]:
    try:
        site = home_site(request)
    except Refused:  # On no network, a link can still be tried on this computer.
        site = request.build_absolute_uri("/").rstrip("/")
    return {captain: site + captain.get_absolute_url() for captain in captains}
