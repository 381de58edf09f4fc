"""A player's list of clubs, the page behind an invite link, and leaving."""

from uuid import UUID

from django.conf import settings
from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from common import limits
from competitions.clubs.models import MEMBERS_AND_WAITING, Member, Role
from competitions.clubs.services import access, membership
from frontend.forms import Form
from frontend.rulebook.entries import entries, entry
from games.engine import VARIANTS
from players import services

from .forms import Nickname
from .frame import days_in_words, refusal_as_message, signed_in


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    own = Member.objects.filter(player=request.user.pk or 0, role__in=MEMBERS_AND_WAITING).select_related("club")
    clubs = [
        {"me": me, "club": me.club, "entry": entry(VARIANTS[me.club.variants[0]]), "days": days_in_words(me.club)}
        for me in sorted(own, key=lambda me: (bool(me.club.closed_at), me.club.name.casefold()))
    ]
    return render(request, "frontend/clubs/index.html", {"clubs": clubs, "sample": entries()[0].hand})


@never_cache
def invitation(request: HttpRequest, club_id: UUID, invite: str) -> HttpResponse:
    """Somebody with no account joins as a guest, except on an invite-only server, which has no guests."""
    club, player = membership.invited_to(club_id, invite), services.caller(request)
    if access.is_member(club_id, request.user.pk):
        return redirect(club.link)
    has_account = player is not None and not player.is_guest
    may_join = has_account or not settings.INVITE_ONLY
    form = Form(request) if has_account else Nickname(request)
    form.initial = {"nickname": player.chosen_nickname if player else ""}
    if may_join and form.is_valid():
        with form.refusals() as fields:
            with transaction.atomic():
                joiner = player or services.create_guest(address=limits.address(request))
                if fields:
                    services.set_nickname(guest=joiner, **fields)
                joined = membership.join(club_id, player=joiner, invite=invite, now=timezone.now())
            if player is None:
                auth.login(request, joiner)
            return redirect(club.link if joined.is_member else request.path)
    context = {
        "club": club,
        "entry": entry(VARIANTS[club.variants[0]]),
        "days_in_words": days_in_words(club),
        "members": access.members(club_id).count(),
        "is_waiting": club.members.filter(player=request.user.pk or 0, role=Role.WAITING).exists(),
        "has_account": has_account,
        "form": form if may_join else None,
    }
    return render(request, "frontend/clubs/invitation.html", context, status=400 if form.errors else 200)


@require_POST
def leave(request: HttpRequest, club_id: UUID) -> HttpResponse:
    with refusal_as_message(request):
        membership.leave(club_id, player=signed_in(request), now=timezone.now())
        messages.success(request, "You have left the club.")
        return redirect("clubs")
    return redirect("club-members", club_id)
