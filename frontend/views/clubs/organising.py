"""Making a club, its settings and its members."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from competitions.clubs.models import MOST_MEMBERS, Club, Role
from competitions.clubs.services import access, membership, organising, reading, voiding
from frontend.views.boards import first_variant
from players import services

from .forms import Settings
from .frame import club_page, refusal_as_message, signed_in


@never_cache
def new(request: HttpRequest) -> HttpResponse:
    player = services.caller(request)
    if player is None or player.is_guest:
        return redirect(f"{reverse('sign-up')}?next={request.path}")
    form = Settings(request, Club(variants=[first_variant()], time_zone="UTC"))
    if form.is_valid():
        with form.refusals() as fields:
            return redirect(organising.create(player=player, now=timezone.now(), **fields).link)
    return render(request, "frontend/clubs/new.html", {"form": form}, status=400 if form.errors else 200)


@never_cache
def settings(request: HttpRequest, club_id: UUID) -> HttpResponse:
    me = access.organiser(club_id, request.user.pk)
    access.require_open(me.club)
    form = Settings(request, me.club)
    if form.is_valid():
        with form.refusals() as fields:
            organising.change(club_id, player=me.player, now=timezone.now(), **fields)
            messages.success(request, "Saved.")
            return redirect(me.club.link)
    return club_page(request, me, "settings", form=form, status=400 if form.errors else 200)


@require_safe
@never_cache
def members(request: HttpRequest, club_id: UUID) -> HttpResponse:
    me = access.member(club_id, request.user.pk)
    listed = list(reading.member_list(me))
    groups = {
        "applicants": [each for each in listed if each.role == Role.WAITING],
        "members": [each for each in listed if each.is_member],
        "removed": [each for each in listed if each.role == Role.REMOVED],
    }
    return club_page(request, me, "members", groups=groups, most=MOST_MEMBERS)


@require_POST
def decide(request: HttpRequest, club_id: UUID, member: int) -> HttpResponse:
    with refusal_as_message(request):
        role = request.POST.get("role", "")
        membership.decide(club_id, member, player=signed_in(request), role=role, now=timezone.now())
    return redirect("club-members", club_id)


@require_POST
def replace_invite(request: HttpRequest, club_id: UUID) -> HttpResponse:
    organising.replace_invite(club_id, player=signed_in(request))
    messages.success(request, "The link is new. The old one no longer works.")
    return redirect("club-members", club_id)


@require_POST
def void(request: HttpRequest, club_id: UUID, day: str, variant: str, member: int) -> HttpResponse:
    void = "restore" not in request.POST
    voiding.decide(club_id, day, variant, member, player=signed_in(request), void=void, now=timezone.now())
    return redirect("club-deal", club_id, day, variant)


@require_POST
def close(request: HttpRequest, club_id: UUID) -> HttpResponse:
    organising.close(club_id, player=signed_in(request), now=timezone.now())
    return redirect("club", club_id)
