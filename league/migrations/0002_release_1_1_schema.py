"""The tables and columns that release 1.1.0 adds. Only the next migration touches a club's data."""

import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.models.live


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="number",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(9999),
                ],
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="one_entrant_per_number"),
        ),
        migrations.AddField(
            model_name="event",
            name="clock_rounds",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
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
        migrations.AddField(
            model_name="event",
            name="wall_shows",
            field=models.CharField(
                choices=[
                    ("everything", "Everything in turn"),
                    ("seating", "Seating"),
                    ("scores", "Scores"),
                    ("standings", "Standings"),
                    ("brackets", "Brackets"),
                ],
                default="everything",
                editable=False,
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="level_at_time",
            field=models.CharField(
                choices=[("draw", "It is a tie"), ("one_more_hand", "Play one more hand")],
                default="draw",
                max_length=15,
                verbose_name="if the score is tied when time is called",
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="credit",
            field=models.BooleanField(
                default=False, verbose_name="credit players with their team’s earlier games"
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="credit_offers",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="import",
            name="encoding",
            field=models.CharField(blank=True, default="", max_length=40),
        ),
        migrations.AddField(
            model_name="import",
            name="journal",
            field=models.JSONField(
                blank=True, default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="left_out",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="import",
            name="mends",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="import",
            name="new_names",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="import",
            name="one_league",
            field=models.BooleanField(blank=True, null=True, verbose_name="all the dates are one league"),
        ),
        migrations.AddField(
            model_name="import",
            name="question",
            field=models.CharField(
                blank=True,
                choices=[
                    ("day_first", "Day First"),
                    ("tabs", "Tabs"),
                    ("event", "Event"),
                    ("one_league", "One League"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="ranks",
            field=models.CharField(
                blank=True,
                choices=[("teams", "Teams"), ("players", "Each person")],
                max_length=10,
                verbose_name="who new events rank",
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="summary",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="import",
            name="tabs",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AlterField(
            model_name="import",
            name="status",
            field=models.CharField(
                choices=[
                    ("checking", "Checking"),
                    ("asking", "Has a question"),
                    ("failed", "Cannot be imported"),
                    ("ready", "Ready to import"),
                    ("applying", "Importing"),
                    ("done", "Imported"),
                    ("undone", "Undone"),
                ],
                default="checking",
                max_length=10,
            ),
        ),
        migrations.AlterModelOptions(
            name="importrow",
            options={"ordering": ["id"]},
        ),
        migrations.AddField(
            model_name="importrow",
            name="ask",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="importrow",
            name="key",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="importrow",
            name="tab",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="importrow",
            name="fate",
            field=models.CharField(
                choices=[
                    ("new", "New"),
                    ("correction", "Correction"),
                    ("unchanged", "No change"),
                    ("fault", "Fault"),
                    ("left_out", "Left out"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="host",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="host_chosen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="table_chosen",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="venue",
            field=models.CharField(blank=True, default="", max_length=80),
        ),
        migrations.AddField(
            model_name="season",
            name="borrowed_events",
            field=models.ManyToManyField(editable=False, related_name="other_seasons", to="league.event"),
        ),
        migrations.AddField(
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
        migrations.AddField(
            model_name="sheetversion",
            name="taken_back_in_dispute",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="at_homes",
            field=models.BooleanField(
                default=False,
                help_text="Each match has a host in place of a table number.",
                verbose_name="played at homes",
            ),
        ),
        migrations.AddField(
            model_name="stage",
            name="wild_cards",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(500),
                ],
            ),
        ),
        migrations.AddField(
            model_name="stage",
            name="within_day",
            field=models.BooleanField(
                default=False,
                help_text="With no number of rounds, it plays as many as fit in 8 hours, or in 4 if a stage follows.",
                verbose_name="stop at what fits in a day",
            ),
        ),
        migrations.RemoveConstraint(
            model_name="tablelink",
            name="one_link_per_match",
        ),
        migrations.AddField(
            model_name="tablelink",
            name="entrant",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="league.entrant",
            ),
        ),
        migrations.AddConstraint(
            model_name="tablelink",
            constraint=models.UniqueConstraint(
                condition=models.Q(("entrant", None), ("revoked_at", None)),
                fields=("match",),
                name="one_link_per_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="tablelink",
            constraint=models.UniqueConstraint(
                condition=models.Q(("revoked_at", None)),
                fields=("match", "entrant"),
                name="one_pad_per_captain",
            ),
        ),
        migrations.AddField(
            model_name="team",
            name="withheld_name",
            field=models.CharField(blank=True, default="", editable=False, max_length=210),
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "points",
                    models.SmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(-9999),
                            django.core.validators.MaxValueValidator(9999),
                        ]
                    ),
                ),
                ("reason", models.CharField(max_length=300)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjustments",
                        to="league.entrant",
                    ),
                ),
                (
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjustments",
                        to="league.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Captain",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=league.models.live.new_token, editable=False, max_length=40, unique=True
                    ),
                ),
                ("home", models.CharField(blank=True, max_length=200, verbose_name="home address and phone")),
                (
                    "entrant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="captain",
                        to="league.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="CheckIn",
            fields=[
                (
                    "entrant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="check_in",
                        serialize=False,
                        to="league.entrant",
                    ),
                ),
                ("here", models.BooleanField(default=False, verbose_name="checked in")),
                (
                    "paid",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        max_digits=9,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=300)),
            ],
        ),
        migrations.CreateModel(
            name="DateProposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("time", models.TimeField(blank=True, null=True)),
                ("declined", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.entrant"
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposal",
                        to="league.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Flyer",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="flyer",
                        serialize=False,
                        to="league.event",
                    ),
                ),
                (
                    "fee",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        max_digits=9,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="entry fee",
                    ),
                ),
                ("contact", models.CharField(blank=True, max_length=200, verbose_name="who to ask")),
                ("details", models.TextField(blank=True, max_length=2000)),
                (
                    "cap",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                    ),
                ),
                (
                    "takes_sign_ups",
                    models.BooleanField(default=False, verbose_name="let people sign up on this site"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("date", models.DateField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.player",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.team",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="MatchStamps",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="match_stamps",
                        serialize=False,
                        to="league.event",
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("stamps", models.JSONField(default=dict)),
                ("stamped_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name_plural": "match stamps",
            },
        ),
        migrations.CreateModel(
            name="PhotoFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("name", models.CharField(max_length=100)),
                ("sent_by", models.CharField(max_length=200)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("link", models.CharField(blank=True, max_length=30)),
                ("reach", models.JSONField(default=list)),
                (
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("reading", "Reading"), ("read", "Read")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("pages", models.PositiveSmallIntegerField()),
                ("pages_read", models.PositiveSmallIntegerField(default=0)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("read_by", models.CharField(blank=True, max_length=10)),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="photo_files",
                        to="league.event",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("event", "digest"), name="one_photo_file_per_digest")
                ],
            },
        ),
        migrations.CreateModel(
            name="Photo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("page", models.PositiveSmallIntegerField(default=1)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("accepted", "Accepted"),
                            ("discarded", "Discarded"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("picture", models.CharField(blank=True, max_length=64)),
                ("width", models.PositiveSmallIntegerField(default=0)),
                ("height", models.PositiveSmallIntegerField(default=0)),
                ("message", models.CharField(blank=True, max_length=300)),
                ("match_id", models.PositiveBigIntegerField(blank=True, null=True)),
                ("game", models.PositiveSmallIntegerField(default=1)),
                ("lineup", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(blank=True, null=True)),
                ("hands", models.JSONField(default=list)),
                ("final", models.JSONField(blank=True, null=True)),
                ("time_called", models.BooleanField(default=False)),
                ("unsure", models.JSONField(default=list)),
                ("strips", models.JSONField(default=list)),
                ("final_strip", models.JSONField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="photos", to="league.event"
                    ),
                ),
                (
                    "file",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="photos",
                        to="league.photofile",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Pot",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pot",
                        serialize=False,
                        to="league.event",
                    ),
                ),
                ("amount", models.DecimalField(decimal_places=2, max_digits=9)),
            ],
        ),
        migrations.CreateModel(
            name="Prize",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                ("amount", models.DecimalField(blank=True, decimal_places=2, max_digits=9, null=True)),
                ("percent", models.DecimalField(blank=True, decimal_places=2, max_digits=5, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="prizes", to="league.event"
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("amount", None), ("percent__gte", 0)),
                            models.Q(("amount__gte", 0), ("percent", None)),
                            _connector="OR",
                        ),
                        name="prize_is_amount_or_share",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("answer", models.JSONField(blank=True, null=True)),
                ("made_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60)),
                ("partner", models.CharField(blank=True, max_length=60)),
                ("needs_partner", models.BooleanField(default=False)),
                ("team_name", models.CharField(blank=True, max_length=60)),
                ("phone", models.CharField(blank=True, max_length=30)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("note", models.CharField(blank=True, max_length=300)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("declined", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="sign_ups",
                        to="league.entrant",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ups",
                        to="league.event",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
