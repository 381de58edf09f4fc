"""What a player does with their own account."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from common import limits
from frontend import forms, personal_data
from players import passwords, services, tokens
from players.models import Player

from .entrance import form_page, show_new_code

TOKENS_A_PAGE = 20
View = Callable[..., HttpResponseBase]


def for_player(*, guests: bool = False) -> Callable[[View], View]:
    """The view gets the caller as its second argument. Anyone else is sent to sign in."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            player = services.caller(request)
            if player is None or (player.is_guest and not guests):
                return redirect_to_login(request.path if request.method == "GET" else reverse("account"))
            return view(request, player, **kwargs)

        return never_cache(guarded)

    return decorate


@for_player(guests=True)
def overview(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.Nickname(request)
    form.initial["nickname"] = player.nickname
    if form.is_valid():
        with form.refusals() as fields:
            services.set_nickname(guest=player, **fields)
            messages.success(request, f"You now play as {player.nickname}.")
            return redirect("account")
    return form_page(request, "overview", form)


@for_player()
def change_password(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.ChangePassword(request)
    if form.is_valid():
        with form.refusals() as fields:
            passwords.change(player=player, password=fields["password"])
            auth.update_session_auth_hash(request, player)
            messages.success(request, "Your password is changed, and your other devices are signed out.")
            return redirect("account")
    return form_page(request, "password", form)


@for_player()
def replace_code(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.Confirm(request)
    if form.is_valid():
        return show_new_code(request, player, "Your new recovery code", reverse("account"))
    return form_page(request, "replace_code", form)


@for_player()
def list_tokens(request: HttpRequest, player: Player) -> HttpResponse:
    made, form = None, forms.NewToken(request)
    if form.is_valid():
        with form.refusals() as fields:
            expires_at = timezone.now() + timedelta(days=fields["days"]) if fields["days"] else None
            made = tokens.issue(player, name=fields["name"], read_only=fields["read_only"], expires_at=expires_at)
    owned = Paginator(tokens.of_player(player.pk), TOKENS_A_PAGE)
    page = owned.get_page(None if made else request.GET.get("page"))
    context = {"made": made, "form": form, "page": page, "now": timezone.now()}
    return render(request, "frontend/account/tokens.html", context, status=400 if form.errors else 200)


@require_POST
@for_player()
def revoke_token(request: HttpRequest, player: Player, key: str) -> HttpResponse:
    tokens.revoke(player=player, key=key)
    messages.success(request, "That token no longer works.")
    return redirect("tokens")


@for_player(guests=True)
def download(request: HttpRequest, player: Player) -> StreamingHttpResponse:
    limits.spend("exports", player.pk)
    return StreamingHttpResponse(
        personal_data.lines(player, timezone.now()),
        content_type="application/jsonl; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="samesuit-data.jsonl"'},
    )


@for_player(guests=True)
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = forms.Form(request) if player.is_guest else forms.Confirm(request)
    if form.is_valid():
        services.delete_player(player)
        auth.logout(request)
        messages.success(request, "Everything is deleted. Thank you for playing.")
        return redirect("home")
    return form_page(request, "delete", form)
