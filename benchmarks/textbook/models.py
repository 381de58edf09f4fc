from uuid import uuid4

from django.conf import settings
from django.db import models


class Game(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    variant = models.CharField(max_length=32)
    seed = models.CharField(max_length=64)
    version = models.IntegerField(default=0)
    state = models.TextField()
    started_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.pk)


class Action(models.Model):
    game = models.ForeignKey(Game, models.CASCADE)
    action = models.CharField(max_length=12)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.action
