from django.db import models
from django.utils import timezone

from players.models import Player


class Notice(models.Model):
    """Something that a player is told of in their inbox, such as a challenge or a decision by staff."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices", db_index=False)
    about = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", help_text="It names this player, and goes if they do."
    )
    text = models.TextField(help_text="Plain text, for a person to read.")
    link = models.CharField(max_length=200, help_text="The page that it is about, from the site's root.")
    created_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["player", "id"], name="notice_inbox")]

    def __str__(self) -> str:
        return self.text
