import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0007_chances_and_blind_reviews"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FinalPlace",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="challenge_place",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "scoring",
                    models.CharField(
                        choices=[
                            ("first_try", "First try, with no undo"),
                            ("moves", "Fewest moves"),
                            ("time", "Fastest"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "seats",
                    models.PositiveSmallIntegerField(help_text="It ends early once this many players have finished."),
                ),
                (
                    "finished",
                    models.BooleanField(
                        default=False, help_text="It has closed, and its players have their final places."
                    ),
                ),
                ("contest", models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, to="games.contest")),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_challenges",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        help_text="If named, the only other player who may join.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("finished", False)), fields=["contest"], name="challenge_not_finished"
                    )
                ],
            },
        ),
    ]
