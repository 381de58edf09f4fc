import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0002_recount"), ("dailies", "0002_contests_of_dailies")]
    run_before = [("games", "0003_games_belong_to_contests")]

    operations = [
        migrations.AlterField(
            model_name="result",
            name="daily",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="results", to="dailies.daily"
            ),
        ),
        migrations.AlterField(
            model_name="void",
            name="daily",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="voids", to="dailies.daily"
            ),
        ),
    ]
