import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import league.models.club
import league.models.events
import league.models.live


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Draw",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_round", models.PositiveSmallIntegerField()),
                ("seed", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("building", "Building"),
                            ("ready", "Ready"),
                            ("failed", "Failed"),
                            ("published", "Published"),
                            ("discarded", "Discarded"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("progress", models.PositiveSmallIntegerField(default=0)),
                ("notes", models.JSONField(default=list)),
                ("field", models.JSONField(default=list)),
                ("built_by", models.CharField(blank=True, max_length=10)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("slug", models.SlugField(max_length=100, unique=True)),
                ("date", models.DateField(db_index=True)),
                ("time", models.TimeField(blank=True, null=True, verbose_name="start time")),
                ("place", models.CharField(blank=True, max_length=120)),
                ("published", models.BooleanField(default=False, verbose_name="show on the public pages")),
                (
                    "ranks",
                    models.CharField(
                        choices=[("teams", "Teams"), ("players", "Each person")],
                        default="teams",
                        max_length=10,
                        verbose_name="who is ranked",
                    ),
                ),
                ("rules_name", models.CharField(max_length=60)),
                ("rules_settings", models.JSONField()),
                (
                    "order",
                    models.JSONField(
                        default=league.models.events.default_order, verbose_name="ranking order"
                    ),
                ),
                (
                    "cap",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="With 7, a 9–5 game counts as 7–5 in the standings. Empty counts it all.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9999),
                        ],
                        verbose_name="most that one game counts",
                    ),
                ),
                (
                    "bye_for",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="With a score, a bye is a win. Empty makes it just a rest.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(9999)],
                        verbose_name="a bye scores",
                    ),
                ),
                (
                    "bye_against",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(9999)],
                        verbose_name="a bye gives up",
                    ),
                ),
                (
                    "forfeit_for",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty is the score that wins a game.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(9999)],
                        verbose_name="a win by forfeit scores",
                    ),
                ),
                (
                    "forfeit_against",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(9999)],
                        verbose_name="a win by forfeit gives up",
                    ),
                ),
                (
                    "level_at_time",
                    models.CharField(
                        choices=[("draw", "It is a draw"), ("one_more_hand", "Play one more hand")],
                        default="draw",
                        max_length=15,
                        verbose_name="if the score is level when time is called",
                    ),
                ),
                (
                    "agreement",
                    models.CharField(
                        choices=[
                            ("nobody", "Nobody"),
                            ("other_team", "The other team, for a score kept by phone"),
                            ("desk", "The desk, for a score kept by phone"),
                            ("second_typist", "A second person, typing the sheet without seeing the first"),
                        ],
                        default="nobody",
                        max_length=15,
                        verbose_name="who must agree to a result",
                    ),
                ),
                (
                    "table_count",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="More matches than this are played in turns. Empty means that there are enough.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="tables in the hall",
                    ),
                ),
                ("announcement", models.CharField(blank=True, max_length=200)),
                ("clock_ends_at", models.DateTimeField(blank=True, null=True)),
                ("clock_paused_with", models.DurationField(blank=True, null=True)),
                ("revision", models.PositiveIntegerField(default=1, editable=False)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
            ],
            options={
                "ordering": ["-date", "-id"],
            },
        ),
        migrations.CreateModel(
            name="HouseRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                ("settings", models.JSONField()),
            ],
            options={
                "verbose_name_plural": "house rules",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("turn", models.PositiveSmallIntegerField(default=1)),
                ("pool", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("node", models.CharField(blank=True, max_length=20)),
                ("first_shaker", models.PositiveSmallIntegerField(default=0)),
                ("date", models.DateField(blank=True, null=True)),
                ("time", models.TimeField(blank=True, null=True)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("not_played", "Not played"),
                            ("played", "Played"),
                            ("time_called", "Time called"),
                            ("bye", "Bye"),
                            ("forfeit", "Forfeit"),
                            ("double_forfeit", "Double forfeit"),
                            ("ruling", "Ruling"),
                            ("void", "Void"),
                        ],
                        default="not_played",
                        max_length=15,
                    ),
                ),
                ("winner", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("results", models.JSONField(blank=True, default=list)),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "tag",
                    models.CharField(
                        blank=True,
                        help_text="Only for members who share a name: a town, a nickname, “Jr”. It is shown in public.",
                        max_length=30,
                        verbose_name="told apart by",
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("phone", models.CharField(blank=True, max_length=30)),
                (
                    "shown_as",
                    models.CharField(
                        choices=[
                            ("name", "Full name"),
                            ("initials", "Initials only"),
                            ("anonymous", "No name at all"),
                        ],
                        default="name",
                        max_length=10,
                        verbose_name="shown in public as",
                    ),
                ),
                ("active", models.BooleanField(default=True, verbose_name="still plays")),
                ("key", models.TextField(editable=False, unique=True)),
                ("public_name", models.CharField(editable=False, max_length=100)),
            ],
            options={
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("slug", models.SlugField(max_length=100, unique=True)),
                ("published", models.BooleanField(default=False, verbose_name="show on the public pages")),
                (
                    "ranks",
                    models.CharField(
                        choices=[("players", "Each person"), ("teams", "Teams")],
                        default="players",
                        max_length=10,
                        verbose_name="who is ranked",
                    ),
                ),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("games", "Games won"),
                            ("marks", "Marks scored"),
                            ("share", "Share of games won"),
                            ("places", "Points for each event’s places"),
                        ],
                        default="games",
                        max_length=10,
                        verbose_name="ranked by",
                    ),
                ),
                (
                    "place_points",
                    models.JSONField(blank=True, default=list, verbose_name="points for places"),
                ),
                (
                    "best_nights",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="With 8, everyone keeps their 8 best nights. Empty counts them all.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999),
                        ],
                        verbose_name="best nights that count",
                    ),
                ),
                (
                    "attendance_points",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Added for every night played, even one that is not among the best.",
                        validators=[django.core.validators.MaxValueValidator(999)],
                        verbose_name="points for coming",
                    ),
                ),
                (
                    "games_to_qualify",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Anyone with fewer games is listed, but has no place yet.",
                        validators=[django.core.validators.MaxValueValidator(9999)],
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                ("username", models.CharField(max_length=60, unique=True, verbose_name="name")),
                (
                    "role",
                    models.CharField(
                        choices=[("director", "Director"), ("scorer", "Scorer")],
                        default="scorer",
                        max_length=10,
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="can sign in")),
            ],
            options={
                "ordering": ["username"],
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("username"),
                        name="one_account_per_name",
                        violation_error_message="Another account has that name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("revoked_at", models.DateTimeField(blank=True, null=True)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(default="Seven Marks", max_length=80, verbose_name="club name")),
                (
                    "time_zone",
                    models.CharField(
                        default="America/Chicago",
                        max_length=60,
                        validators=[league.models.club.validate_time_zone],
                    ),
                ),
                (
                    "paper",
                    models.CharField(
                        choices=[("letter", "Letter"), ("a4", "A4")],
                        default="letter",
                        max_length=10,
                        verbose_name="paper size",
                    ),
                ),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club")],
            },
        ),
        migrations.CreateModel(
            name="StoredStandings",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="stored_standings",
                        serialize=False,
                        to="league.event",
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("content", models.JSONField()),
                ("built_by", models.CharField(max_length=10)),
            ],
            options={
                "verbose_name_plural": "stored standings",
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("roster", "Roster"),
                            ("scores", "Final scores"),
                            ("hands", "Hand-by-hand sheets"),
                        ],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("content", models.BinaryField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "rules_name",
                    models.CharField(default="straight", max_length=60, verbose_name="rules of new events"),
                ),
                (
                    "published",
                    models.BooleanField(default=False, verbose_name="show new events on the public pages"),
                ),
                (
                    "time_called",
                    models.BooleanField(
                        default=False, verbose_name="count a game that stops short as time called"
                    ),
                ),
                (
                    "day_first",
                    models.BooleanField(blank=True, null=True, verbose_name="dates have the day first"),
                ),
                ("near_misses", models.JSONField(blank=True, default=list)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("checking", "Checking"),
                            ("asking", "Has a question"),
                            ("failed", "Cannot be imported"),
                            ("ready", "Ready to import"),
                            ("applying", "Importing"),
                            ("done", "Imported"),
                        ],
                        default="checking",
                        max_length=10,
                    ),
                ),
                ("progress", models.PositiveSmallIntegerField(default=0)),
                ("message", models.TextField(blank=True)),
                ("counts", models.JSONField(blank=True, default=dict)),
                ("digest", models.CharField(blank=True, max_length=64)),
                ("run", models.PositiveIntegerField(default=0)),
                ("taken", models.BooleanField(default=False)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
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
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ImportRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("line", models.PositiveIntegerField()),
                ("last_line", models.PositiveIntegerField()),
                (
                    "fate",
                    models.CharField(
                        choices=[
                            ("new", "New"),
                            ("correction", "Correction"),
                            ("unchanged", "No change"),
                            ("fault", "Fault"),
                        ],
                        max_length=10,
                    ),
                ),
                ("subject", models.TextField()),
                ("where", models.TextField(blank=True)),
                ("notes", models.JSONField(default=list)),
                ("warnings", models.JSONField(default=list)),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rows", to="league.import"
                    ),
                ),
            ],
            options={
                "ordering": ["line", "id"],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="league.match",
                    ),
                ),
            ],
            options={
                "ordering": ["match_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="PadHand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=40)),
                ("number", models.PositiveSmallIntegerField(default=0)),
                ("cells", models.JSONField(default=dict)),
                ("undone", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("running", models.JSONField(default=list)),
                ("ends_game", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pad",
                        to="league.game",
                    ),
                ),
            ],
            options={
                "ordering": ["game_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "seed",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                    ),
                ),
                (
                    "fixed_table",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="stays at table",
                    ),
                ),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="league.event",
                    ),
                ),
                (
                    "first_player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="league.player",
                    ),
                ),
                (
                    "second_player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("games", models.PositiveIntegerField()),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rating", to="league.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingsBuild",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("edition", models.CharField(max_length=100)),
                ("built_at", models.DateTimeField()),
                ("took", models.DurationField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_ratings_build")
                ],
            },
        ),
        migrations.CreateModel(
            name="Replay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hand", models.PositiveSmallIntegerField()),
                ("record", models.JSONField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="replays",
                        to="league.game",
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
            ],
            options={
                "ordering": ["game_id", "hand"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("preview", "Preview"),
                            ("published", "Published"),
                            ("set_aside", "Set Aside"),
                        ],
                        default="preview",
                        max_length=10,
                    ),
                ),
                (
                    "best_of",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "One game"), (3, "Best of 3"), (5, "Best of 5")],
                        default=1,
                        verbose_name="a match is",
                    ),
                ),
                ("date", models.DateField(blank=True, db_index=True, null=True)),
                ("time", models.TimeField(blank=True, null=True)),
                (
                    "draw",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rounds",
                        to="league.draw",
                    ),
                ),
            ],
            options={
                "ordering": ["stage_id", "number"],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="matches", to="league.round"
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="season",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="events",
                to="league.season",
            ),
        ),
        migrations.CreateModel(
            name="SheetVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("pending", "Pending"),
                            ("disputed", "Disputed"),
                            ("counted", "Counted"),
                            ("replaced", "Replaced"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("not_played", "Not played"),
                            ("played", "Played"),
                            ("time_called", "Time called"),
                            ("bye", "Bye"),
                            ("forfeit", "Forfeit"),
                            ("double_forfeit", "Double forfeit"),
                            ("ruling", "Ruling"),
                            ("void", "Void"),
                        ],
                        max_length=15,
                    ),
                ),
                ("score", models.JSONField(default=list)),
                ("winner", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("final", models.JSONField(blank=True, null=True)),
                ("overruled", models.BooleanField(default=False)),
                ("findings", models.JSONField(default=list)),
                (
                    "source",
                    models.CharField(
                        choices=[("desk", "The desk"), ("table", "The table"), ("import", "An import")],
                        default="desk",
                        max_length=10,
                    ),
                ),
                ("made_by_side", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("played_by", models.JSONField(default=list)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="league.game",
                    ),
                ),
                (
                    "made_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["game_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("cells", models.JSONField()),
                ("shaker", models.CharField(blank=True, max_length=1)),
                ("bidder", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("bidding_side", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("bid_value", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("trump", models.CharField(blank=True, max_length=30)),
                ("made", models.BooleanField(blank=True, null=True)),
                ("running", models.JSONField()),
                (
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hands",
                        to="league.sheetversion",
                    ),
                ),
            ],
            options={
                "ordering": ["version_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField()),
                ("awaiting", models.CharField(blank=True, max_length=80)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="league.match",
                    ),
                ),
            ],
            options={
                "ordering": ["match_id", "index"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seats",
                        to="league.entrant",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="league.player",
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="league.side",
                    ),
                ),
            ],
            options={
                "ordering": ["side_id", "position"],
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(editable=False)),
                ("name", models.CharField(max_length=60)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("round_robin", "Round robin"),
                            ("pools", "Pools"),
                            ("swiss", "Swiss"),
                            ("rotating", "Rotating partners"),
                            ("progressive", "Progressive"),
                            ("single_elimination", "Single elimination"),
                            ("double_elimination", "Double elimination"),
                            ("by_hand", "Seated by hand"),
                        ],
                        default="round_robin",
                        max_length=20,
                    ),
                ),
                (
                    "from_place",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                    ),
                ),
                (
                    "to_place",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                    ),
                ),
                (
                    "seeding",
                    models.CharField(
                        choices=[
                            ("drawn", "Drawn at random"),
                            ("by_hand", "By the seeds that the director gives"),
                            ("rating", "By rating"),
                        ],
                        default="drawn",
                        max_length=10,
                    ),
                ),
                (
                    "round_count",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty plays them all.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                (
                    "cycles",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Once"), (2, "Twice")], default=1, verbose_name="each pair meets"
                    ),
                ),
                (
                    "pool_count",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(500),
                        ],
                        verbose_name="pools",
                    ),
                ),
                (
                    "table_size",
                    models.PositiveSmallIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(4),
                        ],
                        verbose_name="players at a table",
                    ),
                ),
                ("third_place", models.BooleanField(default=False, verbose_name="play for third place")),
                ("consolation", models.BooleanField(default=False, verbose_name="consolation bracket")),
                ("second_final", models.BooleanField(default=True, verbose_name="second final if needed")),
                (
                    "best_of",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "One game"), (3, "Best of 3"), (5, "Best of 5")],
                        default=1,
                        verbose_name="a match is",
                    ),
                ),
                ("best_of_by_round", models.JSONField(blank=True, default=list)),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="minutes for a round",
                    ),
                ),
                (
                    "hand_limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="hands in a game, at most",
                    ),
                ),
                (
                    "days_between_rounds",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(366),
                        ],
                    ),
                ),
                (
                    "first_table",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="stages", to="league.event"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="followers",
                        to="league.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["event_id", "number"],
            },
        ),
        migrations.AddField(
            model_name="round",
            name="stage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="league.stage"
            ),
        ),
        migrations.AddField(
            model_name="draw",
            name="stage",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="draws", to="league.stage"
            ),
        ),
        migrations.CreateModel(
            name="StageEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.PositiveSmallIntegerField()),
                ("pool", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("voided", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stage_entries",
                        to="league.entrant",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="league.stage"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "stage entries",
                "ordering": ["stage_id", "seed"],
            },
        ),
        migrations.CreateModel(
            name="TableLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("token", models.CharField(default=league.models.live.new_token, max_length=40, unique=True)),
                ("revoked_at", models.DateTimeField(blank=True, null=True)),
                ("revision", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="table_links",
                        to="league.event",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="league.match",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=210)),
                ("named_for_players", models.BooleanField(default=False, editable=False)),
                ("active", models.BooleanField(default=True, verbose_name="still plays")),
                ("key", models.TextField(editable=False)),
                (
                    "first_player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.player",
                    ),
                ),
                (
                    "second_player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="league.player",
                    ),
                ),
            ],
            options={
                "ordering": ["key"],
            },
        ),
        migrations.AddField(
            model_name="entrant",
            name="team",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="league.team",
            ),
        ),
        migrations.CreateModel(
            name="TieRuling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entrants", models.JSONField()),
                (
                    "method",
                    models.CharField(
                        choices=[("one_hand", "One hand"), ("domino_draw", "A domino draw")],
                        max_length=15,
                        verbose_name="settled by",
                    ),
                ),
                ("made_at", models.DateTimeField(auto_now_add=True)),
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
                        related_name="tie_rulings",
                        to="league.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="one_game_per_number"),
        ),
        migrations.AddConstraint(
            model_name="padhand",
            constraint=models.UniqueConstraint(fields=("game", "key"), name="one_pad_hand_per_key"),
        ),
        migrations.AddConstraint(
            model_name="replay",
            constraint=models.UniqueConstraint(fields=("game", "hand"), name="one_replay_per_hand"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("first_shaker__lte", 3)), name="shaker_is_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="sheetversion",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_version_per_number"),
        ),
        migrations.AddConstraint(
            model_name="sheetversion",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "counted")),
                fields=("game",),
                name="one_counted_version_per_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="sheetversion",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("overruled", False), models.Q(("reason", ""), _negated=True), _connector="OR"
                ),
                name="overruling_has_a_reason",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(fields=("version", "number"), name="one_hand_per_number"),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(fields=("match", "index"), name="one_side_per_index"),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.CheckConstraint(
                condition=models.Q(("index__lte", 3)), name="at_most_four_sides"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("side", "position"), name="one_seat_per_position"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("position__lte", 3)), name="at_most_four_seats"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="one_stage_per_number"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "published")),
                fields=("stage", "number"),
                name="one_round_per_number",
            ),
        ),
        migrations.AddConstraint(
            model_name="draw",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["waiting", "building", "ready"])),
                fields=("stage",),
                name="one_open_draw_per_stage",
            ),
        ),
        migrations.AddConstraint(
            model_name="stageentry",
            constraint=models.UniqueConstraint(fields=("stage", "entrant"), name="one_entry_per_stage"),
        ),
        migrations.AddConstraint(
            model_name="tablelink",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("match__isnull", False), ("table", None)),
                    models.Q(("match", None), ("table__isnull", False)),
                    _connector="OR",
                ),
                name="link_is_for_table_or_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="tablelink",
            constraint=models.UniqueConstraint(
                condition=models.Q(("revoked_at", None)), fields=("event", "table"), name="one_link_per_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="tablelink",
            constraint=models.UniqueConstraint(
                condition=models.Q(("revoked_at", None)), fields=("match",), name="one_link_per_match"
            ),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(
                condition=models.Q(("named_for_players", False)), fields=("key",), name="one_team_per_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("first_player", None),
                    ("second_player", None),
                    models.Q(("first_player", models.F("second_player")), _negated=True),
                    _connector="OR",
                ),
                name="partners_differ",
                violation_error_message="A team needs two different players.",
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("player__isnull", False), ("team", None)),
                    models.Q(("player", None), ("team__isnull", False)),
                    _connector="OR",
                ),
                name="entrant_is_team_or_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("event", "team"), name="team_enters_once"),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("event", "player"), name="player_enters_once"),
        ),
    ]
