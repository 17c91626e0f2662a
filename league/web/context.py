"""What every template is given."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from league.files import backups
from league.files.hall.status import status
from league.models import Club
from league.queries.prepared import prepared


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "club": SimpleLazyObject(_club),
        "demo": settings.DEMO,
        "backup_troubles": backups.troubles,
        "pen": SimpleLazyObject(status),
    }


def _club() -> Club:
    return next(iter(_clubs()), None) or Club()


@prepared
def _clubs() -> QuerySet[Club]:
    return Club.objects.order_by("pk")
