from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0004_no_tallies"),
    ]

    operations = [
        migrations.AddField(
            model_name="placing",
            name="weight",
            field=models.FloatField(
                db_default=1, default=1, help_text="How much the race counts for this player, up to 1."
            ),
        ),
    ]
