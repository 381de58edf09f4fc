from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0003_contests_of_races")]

    operations = [
        migrations.RemoveConstraint(model_name="race", name="race_times_come_with_the_deal"),
        migrations.RemoveIndex(model_name="race", name="race_unsettled"),
        migrations.RemoveField(model_name="race", name="deal"),
        migrations.RemoveField(model_name="race", name="starts_at"),
        migrations.RemoveField(model_name="race", name="ends_at"),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(condition=models.Q(settled=False), fields=["created_at"], name="race_not_settled"),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(contest=None, settled=False) | models.Q(called=True, contest__isnull=False),
                name="race_is_called_before_its_deal",
            ),
        ),
    ]
