from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0006_import_choices_and_undo")]

    operations = [
        migrations.AddField(
            model_name="team",
            name="withheld_name",
            field=models.CharField(blank=True, default="", editable=False, max_length=210),
        ),
    ]
