"""Staff can see which clubs there are and who is in them, but no deal and no invite link."""

from django.contrib import admin

from players.admin import LookOnly

from .models import Club, Member


class Members(admin.TabularInline):
    model = Member
    fields = readonly_fields = ("player", "role", "joined_at")
    max_num = 0
    can_delete = False


@admin.register(Club)
class Clubs(LookOnly):
    list_display = ("name", "time_zone", "created_at", "visited_at", "closed_at")
    fields = (*list_display, "variants", "days", "level", "scoring", "next_deal_at")
    search_fields = ("members__player__name_key",)
    ordering = ("-created_at",)
    inlines = (Members,)
