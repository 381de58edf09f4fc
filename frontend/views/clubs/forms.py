from typing import Any

from django import forms
from django.http import HttpRequest

from competitions import time_zones
from competitions.clubs.models import NAME_LENGTH, WEEKDAYS, Club
from competitions.scoring import Scoring
from frontend.forms import Form
from games.engine import VARIANTS
from games.solver.answers import Level
from players import names


class Settings(Form):
    template_name = "frontend/clubs/form.html"

    name = forms.CharField(max_length=NAME_LENGTH, widget=forms.TextInput({"autocomplete": "off"}))
    variants = forms.MultipleChoiceField(
        choices=lambda: [(key, variant.title) for key, variant in VARIANTS.items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one game."},
    )
    days = forms.MultipleChoiceField(
        choices=[(day, day.title()) for day in WEEKDAYS],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one day."},
    )
    scoring = forms.ChoiceField(choices=Scoring.choices)
    level = forms.ChoiceField(choices=[("", "Any"), *((level.value, level.title()) for level in Level)], required=False)
    time_zone = forms.ChoiceField(choices=time_zones.choices)
    season = forms.ChoiceField(choices=Club.Season.choices)
    needs_approval = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, club: Club) -> None:
        super().__init__(request)
        self.initial: dict[str, Any] = {name: getattr(club, name) for name in self.fields}


class Nickname(Form):
    nickname = forms.CharField(label="Your name", max_length=names.MAX_LENGTH, help_text="The other members see it.")
