import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0001_initial"), ("games", "0002_contest")]

    operations = [
        migrations.AddField(
            model_name="race",
            name="contest",
            field=models.OneToOneField(
                help_text="Null until the race has a deal.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="games.contest",
            ),
        ),
    ]
