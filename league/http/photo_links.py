"""What the pages and the API share about photos that are sent from a table's or a captain's link."""

from django.http import HttpRequest

from league.http import throttling
from league.models import Captain, TableLink
from league.queries.live.captains import find_captain
from league.queries.lookups import find_link
from league.queries.sheets.photo_senders import LinkSender

LINK_PHOTOS = throttling.Rate("photos from this link", 6)


def sender_for(request: HttpRequest, token: str) -> LinkSender | None:
    """Whoever has this link. Sending counts against its limit."""
    if not (link := throttling.look_up(request, token, _find)):
        return None
    sender = LinkSender.of(link)
    if request.method == "POST":
        LINK_PHOTOS.spend(sender.key)
    return sender


def _find(token: str) -> TableLink | Captain | None:
    return find_link(token) or find_captain(token)
