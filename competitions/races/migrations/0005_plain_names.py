from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0004_times_in_the_contest")]

    operations = [
        migrations.RemoveConstraint(model_name="race", name="race_is_called_before_its_deal"),
        migrations.RemoveIndex(model_name="race", name="race_not_settled"),
        migrations.RenameField(model_name="race", old_name="called", new_name="lobby_closed"),
        migrations.RenameField(model_name="race", old_name="settled", new_name="finished"),
        migrations.AlterField(
            model_name="race",
            name="lobby_closed",
            field=models.BooleanField(default=False, help_text="The race counts down as soon as it has a deal."),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(condition=models.Q(finished=False), fields=["created_at"], name="race_unfinished"),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(contest=None, finished=False) | models.Q(lobby_closed=True, contest__isnull=False),
                name="lobby_closes_before_the_deal",
            ),
        ),
    ]
