import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """Dailies and races fill this table in migrations of their own, before the next one drops the old columns."""

    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Contest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(help_text="The name of a kind of competition in `games.kinds`.", max_length=16),
                ),
                ("key", models.CharField(help_text="The id by which clients know the competition.", max_length=64)),
                ("deal", models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, to="games.deal")),
                ("opens_at", models.DateTimeField()),
                (
                    "closes_at",
                    models.DateTimeField(db_index=True, help_text="Until then the seed and every line stay secret."),
                ),
                (
                    "allows_undo",
                    models.BooleanField(
                        default=True, help_text="Whether undo and restart are allowed while it is open."
                    ),
                ),
                (
                    "takes_lines",
                    models.BooleanField(default=False, help_text="Whether a win may be submitted instead of played."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="contest",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.contest",
            ),
        ),
    ]
