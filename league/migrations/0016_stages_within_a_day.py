from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0015_photos")]

    operations = [
        migrations.AddField(
            model_name="stage",
            name="within_day",
            field=models.BooleanField(
                default=False,
                help_text="With no number of rounds, it plays as many as fit in 8 hours, or in 4 if a stage "
                "follows.",
                verbose_name="stop at what fits in a day",
            ),
        ),
    ]
