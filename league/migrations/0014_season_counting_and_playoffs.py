"""Events in several seasons, leaving playoffs out, and counting matches or games."""

import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0013_numbers_sign_ups_and_check_in"),
    ]

    operations = [
        migrations.AddField(
            model_name="season",
            name="borrowed_events",
            field=models.ManyToManyField(editable=False, related_name="other_seasons", to="league.event"),
        ),
        # Seasons made before this counted each game, and keep their figures.
        migrations.AddField(
            model_name="season", name="counts", field=models.CharField(default="games", max_length=10)
        ),
        migrations.AlterField(
            model_name="season",
            name="counts",
            field=models.CharField(
                choices=[
                    ("as_event", "As its event does: one win for the match, unless that ranks by games won"),
                    ("games", "Each game"),
                ],
                default="as_event",
                max_length=10,
                verbose_name="a best of 3 or 5 counts",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="leaves_out_playoffs",
            field=models.BooleanField(
                default=False,
                help_text="A playoff is any stage that takes its field from the places in an earlier one.",
                verbose_name="leave out playoffs",
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="attendance_points",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="Added for every day played, even one that is not among the best.",
                validators=[django.core.validators.MaxValueValidator(999)],
                verbose_name="points for coming",
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="best_nights",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="With 8, everyone keeps their 8 best days. Empty counts them all.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(999),
                ],
                verbose_name="best days that count",
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="method",
            field=models.CharField(
                choices=[
                    ("games", "Wins"),
                    ("marks", "Marks scored"),
                    ("share", "Share won"),
                    ("places", "Points for each event’s places"),
                ],
                default="games",
                max_length=10,
                verbose_name="ranked by",
            ),
        ),
    ]
