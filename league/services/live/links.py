"""The links in QR codes. Each is made when it is first printed, and stays the same until it is revoked."""

from collections.abc import Iterable

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from league.errors import Refused
from league.models import Account, Event, Match, TableLink
from league.queries.visibility import published_matches
from league.services.locks import changing
from league.services.permissions import require_director, require_scorer


def links_for_sheets(by: Account, event: Event, matches: Iterable[Match]) -> dict[int, TableLink]:
    """The link to print on each match's sheet, by match id."""
    require_scorer(by)
    wanted = {match.pk for match in matches}
    working = _working(event).exclude(match=None).filter(entrant=None)
    missing = wanted - set(working.values_list("match_id", flat=True))
    TableLink.objects.bulk_create(
        [TableLink(event=event, match_id=match) for match in sorted(missing)], ignore_conflicts=True
    )
    return {link.match_id: link for link in working if link.match_id and link.match_id in wanted}


def links_for_tables(by: Account, event: Event) -> list[TableLink]:
    """A link for each table in the hall or in the draw, by table number."""
    require_scorer(by)
    in_hall = published_matches(event).filter(round__stage__at_homes=False)
    highest = in_hall.aggregate(last=Max("table"))["last"] or event.table_count
    if not highest and event.stages.filter(at_homes=True).exists():
        raise Refused("Matches at homes have no table cards. Give each captain their link instead.")
    if not highest:
        raise Refused("There are no tables yet. Publish a round, or say how many tables the hall has.")
    working = _working(event).exclude(table=None)
    missing = set(range(1, highest + 1)) - set(working.values_list("table", flat=True))
    TableLink.objects.bulk_create(
        [TableLink(event=event, table=table) for table in sorted(missing)], ignore_conflicts=True
    )
    return list(working.order_by("table"))


def revoke_links(by: Account, event: Event, *, table: int | None = None) -> int:
    """Revoke a table's card and printed sheets, or else all the event's links. Hands are kept."""
    require_director(by, "revoke a link")
    with changing(event):
        links = _working(event)
        if table is not None:
            links = links.filter(Q(table=table) | Q(match__table=table))
        return links.update(revoked_at=timezone.now())


def _working(event: Event) -> QuerySet[TableLink]:
    return event.table_links.filter(revoked_at=None)
