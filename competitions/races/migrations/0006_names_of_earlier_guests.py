from typing import Any

from django.db import migrations, models


def keep_names(apps: Any, schema_editor: Any) -> None:
    entrants = apps.get_model("races", "Entrant").objects.using(schema_editor.connection.alias)
    for seat in range(1, 9):
        entrants.filter(seat=seat, player__isnull=False, player__username=None).update(old_name=f"Guest {seat}")


class Migration(migrations.Migration):
    dependencies = [("races", "0005_plain_names")]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="old_name",
            field=models.CharField(
                blank=True,
                help_text="For a guest of a race from before nicknames, the name that it showed.",
                max_length=16,
            ),
        ),
        migrations.RunPython(keep_names, migrations.RunPython.noop),
    ]
