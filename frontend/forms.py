"""The account forms. They check only lengths and blanks. The services check the rest, and `refusals` shows why."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import auth
from django.http import HttpRequest

from common.problems import Problem
from players import names
from players.models import TOKEN_NAME_LENGTH

PASSWORD_LENGTH = 256
_VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def _name(help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", **_VERBATIM})
    return forms.CharField(label="Name", max_length=names.MAX_LENGTH, help_text=help_text, widget=widget)


def _password(label: str, *, new: bool = False) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"})
    help_text = "At least 8 characters." if new else ""
    return forms.CharField(label=label, max_length=PASSWORD_LENGTH, strip=False, help_text=help_text, widget=widget)


class Form(forms.Form):
    template_name = "frontend/account/form.html"

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request

    @contextmanager
    def refusals(self) -> Iterator[dict[str, Any]]:
        """Gives the cleaned fields, and turns a service's refusal into an error beside the field that it is about."""
        try:
            yield self.cleaned_data
        except Problem as problem:
            field = problem.extra.get("field")
            self.add_error(field if field in self.fields else None, problem.detail)


class SignIn(Form):
    username = _name()
    password = _password("Password")


class SignUp(Form):
    username = _name("Shown on the leaderboards. No spaces.")
    password = _password("Password", new=True)
    is_bot = forms.BooleanField(label="This account is for a program (bots are ranked apart)", required=False)


class Nickname(Form):
    nickname = forms.CharField(max_length=names.MAX_LENGTH, required=False, help_text="Other players see it in races.")


class Recover(Form):
    username = _name()
    code = forms.CharField(
        label="Recovery code", max_length=64, widget=forms.TextInput({"autocomplete": "off", **_VERBATIM})
    )
    password = _password("New password", new=True)


class Confirm(Form):
    """Asks for the password again, before anything that someone who borrowed the phone should not be able to do."""

    current = _password("Your password")

    def clean_current(self) -> None:
        user = self.request.user
        with self.refusals() as fields:
            if auth.authenticate(self.request, username=user.get_username(), password=fields["current"]) != user:
                raise forms.ValidationError("That is not your password.")


class NewToken(Confirm):
    field_order = ["name", "days", "read_only"]
    name = forms.CharField(label="What it is for", max_length=TOKEN_NAME_LENGTH, required=False)
    days = forms.TypedChoiceField(
        label="Expires",
        choices=[("", "Never"), (1, "In a day"), (7, "In a week"), (30, "In 30 days"), (365, "In a year")],
        coerce=int,
        required=False,
    )
    read_only = forms.BooleanField(label="Read-only: it can look at your games, but not play", required=False)


class ChangePassword(Confirm):
    current = _password("Current password")
    password = _password("New password", new=True)
