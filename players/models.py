import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone

NAME_LENGTH = 30
GUEST_NAME = "Guest"
validate_name = UnicodeUsernameValidator(
    r"^(?=.*[^\W_])[\w.@+-]+\Z", "A name has letters or digits, and may have . @ + - _"
)


def name_key(username: str) -> str:
    """Equal for names that differ only in letter case or in how a letter is encoded."""
    return unicodedata.normalize("NFKC", username).casefold()


class Players(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        player = self.model(username=username, is_staff=True, is_superuser=True)
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    """An account or, until it has a name, a guest."""

    username = models.CharField("name", max_length=NAME_LENGTH, unique=True, null=True, validators=[validate_name])
    name_key = models.TextField(unique=True, null=True, editable=False)
    is_bot = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True, help_text="Clear this to suspend the account.")
    leaving = models.BooleanField(default=False, editable=False, help_text="Shut, while its history is being deleted.")
    joined_at = models.DateTimeField(default=timezone.now, editable=False)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)

    objects: ClassVar[Players] = Players()
    USERNAME_FIELD = "username"

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(leaving=True), name="player_leaving")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username) if self.username else None
        super().save(*args, **kwargs)

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def name(self) -> str:
        return self.username or GUEST_NAME
