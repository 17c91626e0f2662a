import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0008_repair_lineups_and_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="table_chosen",
            field=models.BooleanField(default=False),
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
    ]
