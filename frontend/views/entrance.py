"""Signing up, in and out, and getting back into an account."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from common import limits
from frontend import forms
from players import recovery, services
from players.models import Player


def next_path(request: HttpRequest) -> str:
    """Where `?next=` leads if that is a path on this site, and otherwise nothing."""
    wanted = request.GET.get("next", "")
    safe = wanted.startswith("/") and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if safe else ""


def form_page(request: HttpRequest, name: str, form: forms.Form) -> HttpResponse:
    context = {"form": form, "next": next_path(request)}
    return render(request, f"frontend/account/{name}.html", context, status=400 if form.errors else 200)


def show_new_code(request: HttpRequest, player: Player, heading: str, otherwise: str = "/") -> HttpResponse:
    """Answers with the page itself, since a redirect would have to store the code for the next request."""
    context = {"heading": heading, "code": recovery.new_code(player), "next": next_path(request) or otherwise}
    return render(request, "frontend/account/code.html", context)


def _signed_in(request: HttpRequest) -> bool:
    player = services.caller(request)
    return player is not None and not player.is_guest


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if _signed_in(request):
        return HttpResponseRedirect(next_path(request) or "/")
    invite = request.GET.get("invite", "")
    services.require_invite(invite)
    form = forms.SignUp(request)
    if form.is_valid():
        with form.refusals() as fields:
            player = services.sign_up(
                **fields, invite=invite, caller=services.caller(request), address=limits.address(request)
            )
            auth.login(request, player)
            return show_new_code(request, player, f"Welcome, {player.name}")
    return form_page(request, "sign_up", form)


@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    if _signed_in(request):
        return HttpResponseRedirect(next_path(request) or "/")
    form = forms.SignIn(request)
    if form.is_valid():
        with form.refusals() as fields:
            auth.login(request, services.sign_in(request, **fields))
            return HttpResponseRedirect(next_path(request) or "/")
    return form_page(request, "sign_in", form)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    # A guest who signed out could never get back to their games.
    if _signed_in(request):
        auth.logout(request)
        messages.success(request, "You are signed out.")
    return redirect("home")


@never_cache
def recover(request: HttpRequest) -> HttpResponse:
    form = forms.Recover(request)
    if form.is_valid():
        with form.refusals() as fields:
            guest = services.caller(request)
            player = recovery.recover(**fields, address=limits.address(request))
            services.merge(guest=guest, account=player)
            auth.login(request, player)
            return show_new_code(request, player, "You are back in")
    return form_page(request, "recover", form)
