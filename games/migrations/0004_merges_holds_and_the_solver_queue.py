import datetime

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_games_belong_to_contests"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="analysis",
            name="digest",
            field=models.CharField(
                blank=True, db_index=True, help_text="The same for the same question.", max_length=64
            ),
        ),
        migrations.AddField(
            model_name="analysis",
            name="taken_until",
            field=models.DateTimeField(help_text="A worker is on it. After this time another may try.", null=True),
        ),
        migrations.AddField(
            model_name="claim",
            name="head_start",
            field=models.DurationField(
                default=datetime.timedelta,
                help_text="How much earlier its player had seen the cards in another game of the contest.",
            ),
        ),
        migrations.AddField(
            model_name="claim",
            name="held",
            field=models.CharField(
                blank=True,
                choices=[("pace", "Pace"), ("copied", "Copied"), ("luck", "Luck")],
                help_text="Why it waits for staff, if it does.",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="replaced_by",
            field=models.UUIDField(
                help_text="The game that goes on instead, where a guest and their account both had one.", null=True
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="resigned_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="analysis",
            name="due_at",
            field=models.DateTimeField(help_text="Its place in the queue, until it is answered.", null=True),
        ),
        migrations.AlterField(
            model_name="analysis",
            name="kind",
            field=models.CharField(
                choices=[("hint", "Hint"), ("dead_end", "Dead End"), ("par", "Par"), ("review", "Review")],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="claim",
            name="timed",
            field=models.BooleanField(
                default=False, help_text="Its player's first win here, played, with no line submitted before."
            ),
        ),
        migrations.AlterField(
            model_name="deal",
            name="par",
            field=models.PositiveSmallIntegerField(
                help_text="The length of `line`. Never changed once shown.", null=True
            ),
        ),
    ]
