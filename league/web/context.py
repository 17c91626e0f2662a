"""What every template is given."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from league.files import backups
from league.files.hall.status import status
from league.models import Club


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "club": SimpleLazyObject(Club.load),
        "demo": settings.DEMO,
        "backup_troubles": backups.troubles,
        "pen": SimpleLazyObject(status),
    }
