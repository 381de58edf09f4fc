import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("games", "0002_contest")]

    operations = [
        migrations.CreateModel(
            name="Daily",
            fields=[
                (
                    "contest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.contest",
                    ),
                ),
                ("variant", models.CharField(max_length=32)),
                ("date", models.DateField(db_index=True)),
            ],
            options={
                "verbose_name_plural": "dailies",
                "constraints": [models.UniqueConstraint(fields=("variant", "date"), name="one_daily_a_date")],
            },
        ),
    ]
