"""The staff's review queue, and the page of one case."""

from collections.abc import Callable
from functools import wraps
from math import log10
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from common.problems import Problem
from dailies.lookup import find_daily
from games.engine import VARIANTS
from leaderboard.fair_play import words
from leaderboard.fair_play.checks import luck, pace
from leaderboard.fair_play.models import Case
from leaderboard.fair_play.services import cases, queue
from leaderboard.fair_play.services.evidence import MOST_ACTIONS_SHOWN, Evidence, may_see_cards
from leaderboard.services import results
from players.models import Player
from players.services import caller

ROWS = 50
LISTS = {"waiting": "Waiting", "decided": "Decided", "all": "All results"}
DONE = {"released": "{name}’s result counts.", "voided": "{name}’s result is void.", "bot": "{name} is now a bot."}
View = Callable[..., HttpResponse]


class Filters(forms.Form):
    day = forms.DateField(label="Date", required=False, widget=forms.DateInput({"type": "date"}))
    variant = forms.ChoiceField(
        label="Game", required=False, choices=[("", "Every game"), *((key, it.title) for key, it in VARIANTS.items())]
    )


def for_staff(view: View) -> View:
    """The view gets the member of staff as its second argument."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        staff = caller(request)
        if staff is None or staff.is_guest:
            return redirect_to_login(request.get_full_path() if request.method == "GET" else reverse("review-queue"))
        if not (staff.is_staff and any(staff.has_perm(f"fair_play.{act}_case") for act in ("view", "change"))):
            raise Problem("forbidden", "The review queue is for staff who have been given it.")
        return view(request, staff, **kwargs)

    return never_cache(guarded)


@for_staff
def index(request: HttpRequest, staff: Player) -> HttpResponse:
    filters, shown = Filters(request.GET), request.GET.get("list", "waiting")
    if shown not in LISTS or not filters.is_valid():
        raise Problem("malformed", "Choose a list, a game and a date such as 2027-01-02.")
    wanted = filters.cleaned_data
    rows: Any
    if shown == "all":
        wanted["day"] = wanted["day"] or timezone.now().date()
        rows = queue.ranked(**wanted)
    else:
        rows = queue.waiting(**wanted) if shown == "waiting" else queue.decided(**wanted)
    page = Paginator(rows, ROWS).get_page(request.GET.get("page"))
    context = {"filters": Filters(initial=wanted), "lists": LISTS, "shown": shown, "page": page}
    return render(request, "frontend/fair_play/queue.html", context)


@for_staff
def case(request: HttpRequest, staff: Player, variant: str, day: str, player_id: int) -> HttpResponse:
    now = timezone.now()
    daily = find_daily(variant, day, now)
    evidence = Evidence.of(player_id, daily)
    context = {
        "evidence": evidence,
        "daily": daily,
        "owner": evidence.entry.player,
        "why_held": words.WHY_HELD.get(evidence.entry.held or ""),
        "recording": evidence.recording() if may_see_cards(staff, daily, now) else None,
        "most_shown": MOST_ACTIONS_SHOWN,
        "gaps": _gaps(evidence),
        "may_decide": cases.may_decide(staff, evidence.entry.player),
        "limits": {"pace": pace.MOST_MOVES_A_SECOND, "luck": luck.MOST_LUCK},
    }
    return render(request, "frontend/fair_play/case.html", context)


def _gaps(evidence: Evidence) -> list[dict[str, Any]]:
    """A bar for the wait before each action. Its height is logarithmic, from a thirtieth of a second to 30 s."""
    bars, before, is_after_new_card = [], 0.0, False
    for step in evidence.steps[:MOST_ACTIONS_SHOWN]:
        height = min(max(100 * log10(max(30 * (step.seconds - before), 1)) / log10(900), 2), 100)
        bars.append({"top": f"{100 - height:.1f}", "is_after_new_card": is_after_new_card})
        before, is_after_new_card = step.seconds, pace.shows_new_card(evidence.claim.game.deal.rules, step)
    return bars


@require_POST
@for_staff
def decide(request: HttpRequest, staff: Player, variant: str, day: str, player_id: int) -> HttpResponse:
    now, decision = timezone.now(), request.POST.get("decision", "")
    if decision not in Case.Decision.values:
        raise Problem("malformed", "Choose one of the three decisions.")
    daily = find_daily(variant, day, now)
    owner = Evidence.of(player_id, daily).entry.player
    cases.decide(player_id=player_id, daily=daily, decision=decision, staff=staff, now=now)
    messages.success(request, DONE[decision].format(name=owner.name))
    return redirect(reverse("review-queue", query=request.GET))


@require_POST
@for_staff
def sit_out(request: HttpRequest, staff: Player, variant: str, day: str, player_id: int) -> HttpResponse:
    """Staff may give up their own place on an open daily, and are then shown its cards."""
    now = timezone.now()
    daily = find_daily(variant, day, now)
    if not may_see_cards(staff, daily, now):
        results.void(player_id=staff.pk, daily=daily, reason="Gave it up, to see its cards in the review queue.")
    return redirect(reverse("review-case", args=[variant, daily.date, player_id], query=request.GET))
