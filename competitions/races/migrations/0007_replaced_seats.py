from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0006_names_of_earlier_guests")]

    operations = [
        migrations.RemoveConstraint(model_name="entrant", name="one_seat_a_player"),
        migrations.RenameField(model_name="entrant", old_name="second", new_name="replaced"),
        migrations.AlterField(
            model_name="entrant",
            name="replaced",
            field=models.BooleanField(
                default=False, help_text="After a sign-in, its player's other seat is the one used."
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                condition=models.Q(replaced=False), fields=("race", "player"), name="one_seat_a_player"
            ),
        ),
    ]
