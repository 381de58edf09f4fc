"""Words and small parts that the pages share."""

from datetime import date
from typing import Any

from django import template
from django.conf import settings
from django.contrib.humanize.templatetags import humanize
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from frontend.rulebook.entries import Entry, rank_name, with_article
from games.engine import VARIANTS
from games.engine.cards import Cards

from .drawing import icon

register = template.Library()
register.filter(humanize.apnumber)
register.filter(humanize.ordinal)
register.filter(rank_name)
register.filter(with_article)

_BADGE_ICONS = {
    "week": "calendar",
    "variety": "theme",
    "clean": "check",
    "first": "crown",
    "under": "flag",
    "hundred": "flame",
}


@register.simple_tag
def csrf_cookie_name() -> str:
    return settings.CSRF_COOKIE_NAME


@register.filter
def grouped(number: float) -> str:
    return f"{number:,.0f}"


@register.filter
def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


@register.filter
def signed(number: float | None) -> str:
    """A difference from par, with its sign."""
    if number is None:
        return "–"
    return f"{round(number, 1):+g}".replace("-", "−") if round(number, 1) else "±0"


@register.filter
def against(moves: int, par: int | None) -> str:
    return signed(moves - par) if par else ""


@register.filter
def par_name(daily: dict[str, Any]) -> str:
    return "Best possible" if daily["par_proven"] else "Computer’s best"


@register.filter
def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


@register.filter
def as_date(day: date | str) -> date:
    return date.fromisoformat(str(day))


@register.filter
def variant_title(key: str) -> str:
    return VARIANTS[key].title


@register.filter
def has_daily(key: str) -> bool:
    return key in settings.DAILY_VARIANTS


@register.filter
def badge_icon(key: str) -> SafeString:
    return icon(_BADGE_ICONS.get(key, "star"))


@register.filter
def as_cards(status: int) -> Cards:
    """A status code spelled in cards, with a face-down one for 0."""
    ranks = ["", *"A23456789"]
    return tuple(ranks[int(digit)] and ranks[int(digit)] + suit for digit, suit in zip(str(status), "SDH", strict=True))


@register.inclusion_tag("frontend/parts/hand.html")
def hand(cards: Cards = ("", "", "")) -> dict[str, Cards]:
    """A few cards in a fan, for ornament."""
    return {"cards": cards}


@register.inclusion_tag("frontend/parts/level.html")
def level(difficulty: str) -> dict[str, str]:
    return {"level": difficulty}


@register.inclusion_tag("frontend/parts/copy.html")
def copyable(text: str, what: str) -> dict[str, Any]:
    return {"text": text, "what": what, "is_link": text.startswith(("http://", "https://"))}


@register.inclusion_tag("frontend/parts/variants.html")
def variant_nav(
    entries: list[Entry], view: str, current: Entry | None, query: str = "", overall: bool = False
) -> dict[str, Any]:
    """The same page for each variant. With `overall`, the page for none of them comes first."""
    links = [(entry.title, reverse(view, args=[entry.key]) + query, entry is current) for entry in entries]
    return {"links": [("Overall", reverse(view) + query, current is None), *links] if overall else links}


@register.simple_tag
def up(name: str, view: str, *args: str) -> SafeString:
    return format_html('<a class="up" href="{}">{}{}</a>', reverse(view, args=args), icon("back"), name)
