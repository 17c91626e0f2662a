"""The pages of an event's standings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.access import Access
from league.models import Event
from league.queries.rounds.cards import event_rounds
from league.queries.standings.cross_table import cross_table
from league.queries.standings.event import standings
from league.ranking import Criterion
from league.web.access import allow
from league.web.caching import event_page


@allow(Access.PUBLIC)
@event_page
def places(request: HttpRequest, event: Event) -> HttpResponse:
    built = standings(event)
    # The latest stage first, since that is the one being played.
    tables = sorted((table for table in built.tables if not table.is_bracket), key=lambda table: -table.stage)
    has_bracket = len(tables) < len(built.tables)
    context = {
        "event": event,
        "standings": built,
        "order": event.order_in_words,
        "by_share": event.order[0] == Criterion.SHARE,
        "weighed": Criterion.SCHEDULE in event.order,
        "tables": tables,
        "has_bracket": has_bracket,
        "overall": has_bracket
        or len({table.stage for table in tables}) > 1
        or (built.finished and len(tables) > 1),
    }
    return render(request, "standings/event.html", context)


@allow(Access.PUBLIC)
@event_page
def crossed(request: HttpRequest, event: Event) -> HttpResponse:
    rounds = event_rounds(event)
    crosses = [
        (table, cross_table(table, rounds)) for table in standings(event).tables if not table.is_bracket
    ]
    return render(request, "standings/cross_table.html", {"event": event, "crosses": crosses})
