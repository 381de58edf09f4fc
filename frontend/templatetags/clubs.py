"""What a club's pages show of each member. They show it hundreds of times, for which an included template is slow."""

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from competitions.clubs.models import Member, Role

register = template.Library()


@register.filter
def member_name(member: Member) -> SafeString:
    badges = {"Bot": member.player.is_bot, "Left": member.role in (Role.LEFT, Role.REMOVED)}
    marks = "".join(f' <span class="badge">{word}</span>' for word, applies in badges.items() if applies)
    return SafeString(escape(member.player.name) + marks)
