"""What the public's pages about many events depend on: players, teams, seasons, leaders and champions."""

from typing import Any

from django.db.models import Model, QuerySet

from league.basis import row_facts
from league.models import Club, OutsideEvent, OutsidePlacing, Season
from league.models.seasons import RatingsBuild
from league.queries.edition_cache import digest
from league.queries.prepared import prepared
from league.queries.standings.ratings import results_edition


def public_edition() -> str:
    """Return a tag that differs whenever one of those pages would.

    A change to an event's members or seasons is a new edition of that event, so only the rest is read here.
    """
    club = Club.load()
    return digest((results_edition(), row_facts(club), club.today(), [read() for read in _OTHER_ROWS]))


def _rows(model: type[Model], *related: str) -> QuerySet[Any, Any]:
    own = (field.attname for field in model._meta.concrete_fields)
    return model._default_manager.order_by("pk").values_list(*own, *related)


_PLACED = ("team__name", "team__named_for_players", "first_player__public_name", "second_player__public_name")
_OTHER_ROWS = (
    prepared(lambda: _rows(Season)),
    prepared(lambda: _rows(OutsideEvent)),
    prepared(lambda: _rows(OutsidePlacing, *_PLACED)),
    prepared(lambda: _rows(RatingsBuild)),
)
