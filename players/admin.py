"""The admin for accounts, and what every list in the admin shares."""

from functools import cached_property
from importlib import import_module
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from knox.models import AuthToken

from common.problems import Problem

from . import services
from .models import Player
from .names import name_key

MOST_COUNTED = 5_000

admin.site.site_header = admin.site.site_title = "Samesuit staff"
# Knox's screen issues tokens, with which staff could read anybody's game.
import_module("knox.admin")
admin.site.unregister(AuthToken)


class StaffSignIn(AdminAuthenticationForm):
    def confirm_login_allowed(self, user: Any) -> None:
        """As with any other sign-in, the account takes the games that this browser played as a guest."""
        super().confirm_login_allowed(user)
        assert self.request
        services.merge(guest=services.caller(self.request), account=user)


admin.site.login_form = StaffSignIn


class CappedPaginator(Paginator):
    """Stops counting at MOST_COUNTED rows, since counting a large table is slow."""

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return rows.order_by().values("pk")[:MOST_COUNTED].count()


class Listing(admin.ModelAdmin):
    """A list that stays quick on a large table, is searched by whole name, and takes only its own filters."""

    paginator = CappedPaginator
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    search_fields: ClassVar[Any] = ("player__name_key",)
    search_help_text = "A player's whole name."

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        name = name_key(search_term.strip()) if self.search_fields else ""
        return queryset.filter(**{self.search_fields[0]: name}) if name else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would filter on any column, so ?line__startswith= would spell out a secret a letter at a time.
        return lookup.removesuffix("__exact") in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class LookOnly(Listing):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class PlayerForm(forms.ModelForm):
    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        try:
            # A name that today's rules would refuse must not stop staff from suspending its account.
            return name if name == self.instance.username else services.available_name(name, owner=self.instance)
        except Problem as problem:
            raise forms.ValidationError(problem.detail) from problem


@admin.register(Player)
class Players(Listing):
    form = PlayerForm
    list_display = ("name", "is_bot", "is_active", "is_staff", "joined_at")
    list_filter = ("is_bot", "is_active", "is_staff")
    search_fields = ("name_key",)
    ordering = ("-pk",)
    actions = None
    PRIVILEGES = ("is_staff", "is_superuser", "groups")
    fields = ("username", "is_bot", "is_active", "joined_at", *PRIVILEGES)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(leaving=False)

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> tuple[str, ...]:
        if obj and obj.is_guest:
            return ("username", "is_bot", "joined_at", *self.PRIVILEGES)
        return ("joined_at", *(() if _is_superuser(request) else self.PRIVILEGES))

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_change_permission(request, obj) and _may_manage(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_delete_permission(request, obj) and _may_manage(request, obj)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        services.save_changes(obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list[str], dict[str, int], set[str], list]:
        """A one-line summary. Django's own confirmation page would list every move that the player ever made."""
        return [f"{player}, with every game and result" for player in objs], {"players": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        services.delete_player(obj)


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and request.user.is_superuser


def _may_manage(request: HttpRequest, player: Player | None) -> bool:
    return _is_superuser(request) or not (player and player.is_staff)
