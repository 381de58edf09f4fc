"""What any player sees of fair play: reporting a result, and what the site keeps."""

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from common import limits
from dailies.lookup import find_daily
from frontend.forms import Form
from leaderboard.fair_play import words
from leaderboard.fair_play.models import NOTE_LENGTH
from leaderboard.fair_play.services import reports
from players.services import caller


class NoteField(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        # A browser counts a line break as one character, but sends two.
        return super().to_python(value and value.replace("\r\n", "\n"))


class ReportForm(Form):
    note = NoteField(
        label="What looks wrong?",
        max_length=NOTE_LENGTH,
        required=False,
        help_text="Optional. Only staff see this, and the player is not told who reported them.",
        widget=forms.Textarea({"rows": 4}),
    )


@never_cache
def report(request: HttpRequest, variant: str, day: str) -> HttpResponse:
    now, reporter, form = timezone.now(), caller(request), ReportForm(request)
    if reporter is None:
        return redirect_to_login(request.get_full_path())
    daily, name = find_daily(variant, day, now), request.GET.get("player", "")
    result = reports.find_result(daily, name)
    if form.is_valid():
        with form.refusals() as fields:
            address = limits.address(request)
            sent, _ = reports.report(reporter=reporter, daily=daily, name=name, **fields, address=address, now=now)
            if sent.case.decision:
                messages.info(request, "Staff have already looked at that result, and it stands.")
            else:
                messages.success(request, "Thank you. Staff will look at it, and their decision will be in your inbox.")
            return redirect(words.link_to(daily))
    context = {"form": form, "result": result, "daily_name": words.name_of(daily), "board": words.link_to(daily)}
    return render(request, "frontend/fair_play/report.html", context, status=400 if form.errors else 200)


def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/fair_play/privacy.html")
