from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dailies", "0003_par_is_final"),
    ]

    operations = [
        migrations.AddField(
            model_name="daily",
            name="never_opened",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Made after its date, to fill a new server's archive."
            ),
        ),
    ]
