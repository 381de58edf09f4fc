from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0003_dailies_app")]

    operations = [migrations.DeleteModel(name="Tally"), migrations.RemoveField(model_name="standing", name="days")]
