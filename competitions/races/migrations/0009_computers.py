from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_chances_and_blind_reviews"),
        ("races", "0008_who_really_played"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="due_at",
            field=models.DateTimeField(
                help_text="Until a computer's game is worked out: when to ask again.", null=True
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="steps",
            field=models.JSONField(
                default=list, help_text="A computer's actions and their times, as `progress.Step`s."
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="strength",
            field=models.CharField(
                blank=True,
                choices=[("beginner", "Beginner"), ("casual", "Casual"), ("strong", "Strong"), ("expert", "Expert")],
                max_length=8,
            ),
        ),
        migrations.AddIndex(
            model_name="entrant",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="computer_due"),
        ),
    ]
