from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_fill_merges_and_pars")]

    operations = [
        migrations.RemoveConstraint(
            model_name="game",
            name="one_game_a_contest",
        ),
        migrations.RemoveIndex(
            model_name="deal",
            name="deal_par_due",
        ),
        migrations.RemoveField(
            model_name="deal",
            name="par_due_at",
        ),
        migrations.RemoveField(
            model_name="game",
            name="second",
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("contest__isnull", False), ("replaced_by", None)),
                fields=("contest", "player"),
                name="one_game_a_contest",
            ),
        ),
    ]
