"""The look-ups that every poll starts with, in SQL, which the ORM is slower to write than to run."""

from typing import Any

from league.models import Event, TableLink

_EVENT = "SELECT * FROM league_event WHERE slug = %s"
_EVENT_OF_LINK = """
    SELECT e.*, l.id AS link_id, l."table" AS link_table, l.match_id AS link_match,
        l.revision AS link_revision
    FROM league_event e JOIN league_tablelink l ON l.event_id = e.id
    WHERE l.token = %s AND l.revoked_at IS NULL
"""


def find_event(slug: str) -> Event | None:
    return next(iter(Event.objects.raw(_EVENT, [slug])), None)


def find_link(token: str) -> TableLink | None:
    """A link that has not been revoked, with its event."""
    event: Any = next(iter(Event.objects.raw(_EVENT_OF_LINK, [token])), None)
    if event is None:
        return None
    return TableLink(
        pk=event.link_id,
        event=event,
        table=event.link_table,
        match_id=event.link_match,
        token=token,
        revision=event.link_revision,
    )
