"""The games that ratings are built from, and the ratings as they stand."""

import json
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from django.db.models import Count, Max, QuerySet, Sum, TextField
from django.db.models.functions import Cast, Coalesce, Lower

from league.models import Event, Match, Outcome, Rating
from league.queries.standings.members import visible_players
from league.queries.visibility import Viewer
from league.ranking.ratings import RatedGame


def results_edition() -> str:
    """A tag that differs after any write to a published event. A time would miss a late commit."""
    found = Event.objects.filter(published=True).aggregate(
        Count("id"), Sum("id"), Sum("revision"), Max("changed_at")
    )
    return " ".join(map(str, found.values()))


def rated_games() -> Iterator[RatedGame]:
    """Every game really played in a published event, in the order played."""
    rows = (
        Match.objects.published()
        .filter(round__stage__event__published=True)
        .exclude(outcome__in=(Outcome.VOID, Outcome.BYE))
        .order_by(
            Coalesce("date", "round__date", "round__stage__event__date"),
            "round__stage__event_id",
            "round__stage__number",
            "round__number",
            "id",
            "sides__index",
        )
        .values_list("id", Cast("results", TextField()), "sides__index", "sides__seats__player")
    )
    # All read at once: an open cursor would keep SQLite's writers waiting while the games are rated.
    for (_, results), seats in groupby(list(rows), itemgetter(0, 1)):
        sides = [[seat[3] for seat in side] for _, side in groupby(seats, itemgetter(2))]
        if any(map(any, sides)):
            yield from (RatedGame(sides, winner) for _, winner in json.loads(results))


def ratings(viewer: Viewer) -> QuerySet[Rating]:
    """The players' ratings, strongest first."""
    shown = Rating.objects.filter(player__in=visible_players(viewer))
    return shown.select_related("player").order_by("-mu", Lower("player__public_name"), "player")
