"""The form that schedules a tournament."""

from datetime import datetime
from typing import Any

from django import forms
from django.http import HttpRequest

from competitions import time_zones
from competitions.clubs.models import ORGANISERS
from competitions.clubs.services import access as clubs
from competitions.scoring import Scoring
from competitions.tournaments import models
from games.solver.answers import Level

from .forms import Form
from .rulebook.entries import entries

MINUTES_A_ROUND = (2, 3, 5, 10, 15, 20, 30, 60, 120)
PAUSES = {15: "15 s", 30: "30 s", 60: "1 min", 120: "2 min", 300: "5 min", 600: "10 min", 1800: "30 min"}


def _number(label: str, choices: dict[int, str], initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=initial)


class NewTournament(Form):
    name = forms.CharField(max_length=models.NAME_LENGTH)
    variant = forms.ChoiceField(label="Game", choices=lambda: [(entry.key, entry.title) for entry in entries()])
    starts_at = forms.DateTimeField(label="Starts", widget=forms.DateTimeInput({"type": "datetime-local"}))
    time_zone = forms.ChoiceField(choices=time_zones.choices, initial="UTC")
    round_count = _number("Rounds", {count: str(count) for count in range(1, models.MOST_ROUNDS + 1)}, 3)
    time_limit = _number("Time limit", {each * 60: f"{each} min" for each in MINUTES_A_ROUND}, models.USUAL_TIME_LIMIT)
    pause = _number("Pause", PAUSES, models.USUAL_PAUSE)
    scoring = forms.ChoiceField(choices=Scoring.choices, initial=Scoring.TIME)
    level = forms.ChoiceField(
        choices={"": "Any"} | {level.value: level.value.title() for level in Level}, required=False
    )
    club = forms.TypedChoiceField(label="Who can join", required=False, empty_value=None)
    weekly = forms.BooleanField(label="Repeat every week at this time", required=False)
    listed = forms.BooleanField(label="Show it on the public list", required=False)
    bots = forms.BooleanField(label="Let bots join", required=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        organised = clubs.memberships(request.user.pk).filter(role__in=ORGANISERS, club__closed_at=None)
        self.clubs = {str(own.club_id): own.club for own in organised}
        field: Any = self.fields["club"]
        field.choices = {"": "Anyone with the link"} | {key: f"Members of {club}" for key, club in self.clubs.items()}
        field.initial, field.coerce = request.GET.get("club"), lambda key: self.clubs[key].pk

    def clean_starts_at(self) -> datetime:
        """As it was typed, since it is on the clock of the chosen time zone and not the server's."""
        return self.cleaned_data["starts_at"].replace(tzinfo=None)
