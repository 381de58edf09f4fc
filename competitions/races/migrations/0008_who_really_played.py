from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0007_replaced_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="really_played",
            field=models.BooleanField(default=False, help_text="In a rated race: it did more than token moves."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="unaware",
            field=models.BooleanField(
                default=False, help_text="Paired by quick match, and has not asked for news since."
            ),
        ),
    ]
