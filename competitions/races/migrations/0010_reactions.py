from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0009_computers"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="reacted_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="reaction",
            field=models.CharField(
                blank=True,
                choices=[("good_luck", "Good luck"), ("wow", "Wow"), ("oops", "Oops"), ("well_played", "Well played")],
                help_text="The player's latest.",
                max_length=16,
            ),
        ),
    ]
