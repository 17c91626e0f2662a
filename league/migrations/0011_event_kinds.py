"""An event's kind, final scores only, and days that last for as long as people stay."""

import datetime

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F

TOURNAMENT_FORMATS = ("pools", "swiss", "single_elimination", "double_elimination")


def infer_kinds(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An event over several days is a league, and one with pools, Swiss rounds or a bracket a tournament."""
    alias = schema_editor.connection.alias
    events, stages, rounds = (
        apps.get_model("league", name).objects.using(alias) for name in ("Event", "Stage", "Round")
    )
    events.filter(pk__in=stages.filter(format__in=TOURNAMENT_FORMATS).values("event")).update(
        kind="tournament"
    )
    events.filter(pk__in=stages.exclude(days_between_rounds=None).values("event")).update(kind="league")
    # A tournament may run into a second or third day.
    later = rounds.filter(status="published", date__gt=F("stage__event__date") + datetime.timedelta(days=2))
    events.filter(pk__in=later.values("stage__event")).update(kind="league")


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0010_prizes_and_adjustments"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="finished_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="kind",
            field=models.CharField(
                choices=[("club_day", "Club day"), ("league", "League"), ("tournament", "Tournament")],
                default="club_day",
                max_length=10,
                verbose_name="kind of event",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="open_ended",
            field=models.BooleanField(
                default=False,
                help_text="Games are drawn one at a time, and the event is over when the director finishes it.",
                verbose_name="play for as long as people stay",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="scores_only",
            field=models.BooleanField(
                default=False,
                help_text="The desk, the phones and the paper ask for a game’s score, and not for each hand.",
                verbose_name="keep final scores only",
            ),
        ),
        migrations.RunPython(infer_kinds, migrations.RunPython.noop),
    ]
