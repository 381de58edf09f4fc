import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_contest")]

    operations = [
        migrations.RemoveConstraint(model_name="game", name="one_game_a_daily"),
        migrations.RemoveConstraint(model_name="game", name="daily_games_have_a_daily"),
        migrations.RemoveIndex(model_name="game", name="game_of_daily"),
        migrations.RemoveField(model_name="game", name="mode"),
        migrations.RemoveField(model_name="game", name="daily"),
        migrations.RemoveField(model_name="game", name="race"),
        migrations.RemoveField(model_name="game", name="closes_at"),
        migrations.RemoveField(model_name="deal", name="secret_until"),
        migrations.DeleteModel(name="Daily"),
        migrations.RenameIndex(model_name="deal", new_name="deal_by_use", old_name="deal_shelves"),
        migrations.AlterField(
            model_name="deal",
            name="use",
            field=models.CharField(
                choices=[
                    ("supply", "proven winnable, and seen by nobody"),
                    ("contest", "a contest's"),
                    ("pool", "handed out for practice"),
                    ("chosen", "a seed that a player gave"),
                ],
                default="chosen",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="started_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="When the player may first see the cards. Until then no call finds the game.",
            ),
        ),
        migrations.AddIndex(
            model_name="game", index=models.Index(fields=["contest", "player"], name="game_of_contest")
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(contest__isnull=False, second=False),
                fields=("contest", "player"),
                name="one_game_a_contest",
            ),
        ),
    ]
