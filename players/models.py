from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone

from . import names
from .names import name_key

TOKEN_NAME_LENGTH = 60


class Players(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> Player:
        return self.get(name_key=name_key(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> Player:
        player = self.model(username=username, is_staff=True, is_superuser=True)
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    """An account or, until it has a name, a guest."""

    username = models.CharField(
        "name", max_length=names.MAX_LENGTH, unique=True, null=True, validators=[names.validate_username]
    )
    name_key = models.TextField(unique=True, null=True, editable=False)
    # Not unique, because accounts that were made before look-alikes were refused keep their names.
    name_skeleton = models.TextField(null=True, editable=False, db_index=True)
    chosen_nickname = models.CharField(max_length=names.MAX_LENGTH, blank=True, db_default="", editable=False)
    is_bot = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True, help_text="Clear this to suspend the account.")
    leaving = models.BooleanField(default=False, editable=False, help_text="Shut, while its history is being deleted.")
    joined_at = models.DateTimeField(default=timezone.now, editable=False)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    settings = models.JSONField(default=dict, db_default={}, editable=False, help_text="Those that the player chose.")

    objects: ClassVar[Players] = Players()
    USERNAME_FIELD = "username"

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(leaving=True), name="player_leaving")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username) if self.username else None
        self.name_skeleton = names.skeleton(self.username) if self.username else None
        super().save(*args, **kwargs)

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def nickname(self) -> str | None:
        """A guest's, whether chosen or given. Two guests may have the same one."""
        return (self.chosen_nickname or names.default_nickname(self.pk or 0)) if self.is_guest else None

    @property
    def name(self) -> str:
        """The name to show for any player. No account's name has brackets, so a guest cannot pass for an account."""
        return self.username or f"{self.nickname} (guest)"


class TokenOptions(models.Model):
    """What knox's own table has no columns for."""

    token = models.OneToOneField("knox.AuthToken", models.CASCADE, primary_key=True, related_name="options")
    name = models.CharField(max_length=TOKEN_NAME_LENGTH, blank=True)
    read_only = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
