"""How a player likes the site and the table. Only what they have chosen is stored, so a default can still change."""

from typing import Any

from django.db import transaction
from rest_framework import serializers as fields

from common.api import KnownFieldsOnly

from .models import Player


class SettingsSerializer(KnownFieldsOnly):
    theme = fields.ChoiceField(["device", "light", "dark"], default="device")
    felt = fields.ChoiceField(["green", "blue", "wine", "slate"], default="green")
    card_back = fields.ChoiceField(["rose", "waves", "leaves", "stars"], default="rose")
    large_print = fields.BooleanField(default=False)
    four_colours = fields.BooleanField(default=True, help_text="A colour for each suit, in games that go by suit.")
    stock_side = fields.ChoiceField(
        ["left", "top", "right"], default="right", help_text="On a touch screen. Left and right are at the bottom."
    )
    sound = fields.BooleanField(default=True)
    vibration = fields.BooleanField(default=True)
    autoplay = fields.BooleanField(default=False, help_text="The table plays `safe_moves` by itself.")
    neighbours = fields.BooleanField(default=True, help_text="The table marks a card's neighbours in rank.")
    timer = fields.BooleanField(default=True, help_text="The table shows the time.")


_FIELDS = SettingsSerializer().fields
DEFAULTS: dict[str, Any] = {name: field.default for name, field in _FIELDS.items()}
CHOICES = {name: list(field.choices) for name, field in _FIELDS.items() if isinstance(field, fields.ChoiceField)}


def of(player: Player) -> dict[str, Any]:
    return DEFAULTS | player.settings


def change(player: Player, chosen: dict[str, Any]) -> None:
    """Under a lock, so that two devices that change different settings at once both keep theirs."""
    with transaction.atomic():
        row = Player.objects.filter(pk=player.pk)
        stored = row.select_for_update(no_key=True).values_list("settings", flat=True).first()
        player.settings = (stored or {}) | chosen
        row.update(settings=player.settings)
