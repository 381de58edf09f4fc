from typing import Any

from django.db import migrations, models
from django.db.models import Max


def assume_past_days_were_whole(apps: Any, schema_editor: Any) -> None:
    """Streaks that have ended stay ended. After the last day on which anyone played, the server may have been off."""
    alias = schema_editor.connection.alias
    Uptime = apps.get_model("leaderboard", "Uptime")
    if latest := apps.get_model("games", "Game").objects.using(alias).aggregate(at=Max("started_at"))["at"]:
        dailies = apps.get_model("dailies", "Daily").objects.using(alias).filter(date__lt=latest.date())
        days = set(dailies.values_list("date", flat=True))
        Uptime.objects.using(alias).bulk_create(Uptime(date=day, hours=24, latest_hour=23) for day in days)


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0005_weight_of_a_placing")]

    operations = [
        migrations.CreateModel(
            name="Uptime",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                (
                    "hours",
                    models.PositiveSmallIntegerField(help_text="In how many of the day's hours it was seen running."),
                ),
                ("latest_hour", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.RunPython(assume_past_days_were_whole, migrations.RunPython.noop),
    ]
