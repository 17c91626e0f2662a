"""The rules that an address asks for, with `?rules=NAME` or `?event=SLUG`."""

from typing import NamedTuple

from django.http import HttpRequest

from league.models import Event
from league.services.events.events import named_rules
from league.web.access import get_event
from scoring import Rules


class AskedRules(NamedTuple):
    rules: Rules
    name: str
    query: dict[str, str]  # What asks for them again.
    event: Event | None = None


def asked_rules(request: HttpRequest) -> AskedRules:
    if slug := _asked(request, "event"):
        event = get_event(request, slug)
        return AskedRules(event.rules, event.name, {"event": slug}, event)
    name = _asked(request, "rules")
    return AskedRules(named_rules(name or "straight"), name or "straight", {"rules": name} if name else {})


def _asked(request: HttpRequest, key: str) -> str:
    """Read a name from the address. PostgreSQL cannot be asked about a NUL, and no name has one."""
    return request.GET.get(key, "")[:120].replace("\0", "\ufffd")
