"""An event's stages and their settings."""

from typing import Any

from django.db.models import Max

from league.errors import Refused
from league.models import Account, Event, Format, Stage
from league.services.access import require_director
from league.services.draws import discard_open_draws
from league.services.fields import save_valid, set_fields
from league.services.revisions import changing

STAGE_FIELDS = (
    "name",
    "format",
    "source",
    "from_place",
    "to_place",
    "seeding",
    "round_count",
    "cycles",
    "pool_count",
    "table_size",
    "third_place",
    "consolation",
    "second_final",
    "best_of",
    "best_of_by_round",
    "minutes",
    "hand_limit",
    "days_between_rounds",
    "first_table",
)


def add_stage(by: Account, event: Event, **fields: Any) -> Stage:
    require_director(by, "add stages")
    with changing(event):
        last = event.stages.aggregate(last=Max("number"))["last"] or 0
        usual = Format.ROUND_ROBIN if event.of_teams else Format.ROTATING
        return _save(Stage(event=event, number=last + 1, format=usual), fields)


def change_stage(by: Account, stage: Stage, **fields: Any) -> Stage:
    """Rounds that are already published stay as they are until they are redrawn."""
    require_director(by, "change stages")
    with changing(stage.event):
        stage.refresh_from_db()
        discard_open_draws(stage.event)
        return _save(stage, fields)


def _save(stage: Stage, fields: dict[str, Any]) -> Stage:
    set_fields(stage, fields, STAGE_FIELDS)
    if stage.format not in Format.values:
        raise Refused(f"There is no format called “{stage.format}”.", field="format")
    stage.name = stage.name or stage.get_format_display()
    return save_valid(stage)
