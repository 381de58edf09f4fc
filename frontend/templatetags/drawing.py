"""Tags that put icons, cards, positions, the table and the replay viewer on a page."""

import json
from contextlib import suppress
from functools import cache
from typing import Any

from django import template
from django.core.exceptions import DisallowedHost
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from frontend.rulebook.entries import entry
from games.engine import VARIANTS, Card, Variant, VisiblePosition
from games.engine.variants import Build, Lift
from players import preferences
from players.models import Player

register = template.Library()

SECTIONS = {
    "/": "Today",
    "/practice": "Practice",
    "/compete": "Compete",
    "/boards": "Leaderboards",
    "/rules": "Learn",
}
BELONGS_UNDER = {"/archive": "/", "/learn": "/rules"} | dict.fromkeys(
    ("/challenges", "/clubs", "/ladder", "/races", "/tournaments"), "/compete"
)


@register.simple_tag(takes_context=True)
def site_links(context: template.Context) -> SafeString:
    request = context.get("request")
    section = "/" + request.path.split("/")[1] if request else ""
    section = BELONGS_UNDER.get(section, section)
    links = ((path, "page" if path == section else "false", name) for path, name in SECTIONS.items())
    return format_html_join("", '<a href="{}" aria-current="{}">{}</a>', links)


@register.simple_tag(takes_context=True)
def share_picture(context: template.Context) -> str:
    """The picture in a link's preview. It is the same for every page, so it spoils no deal."""
    request = context.get("request")
    tags = '<meta property="og:image" content="{}"><meta name="twitter:card" content="summary_large_image">'
    with suppress(DisallowedHost):
        return format_html(tags, request.build_absolute_uri(static("frontend/img/share.png"))) if request else ""
    return ""


@register.simple_tag(takes_context=True)
def settings_attributes(context: template.Context) -> SafeString:
    """For js/theme.js: the defaults and, if there is a player, what they have chosen."""
    user = context.get("user")
    saved = {"player": user.pk, "saved-settings": user.settings} if isinstance(user, Player) else {}
    attributes = {"settings": preferences.DEFAULTS} | saved
    return format_html_join(" ", 'data-{}="{}"', ((name, json.dumps(value)) for name, value in attributes.items()))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    sprite = static("frontend/img/icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.simple_tag
def card(name: Card = "") -> SafeString:
    """One card, as wide as the CSS property `--card-width`. With no name it lies face down."""
    return format_html('<playing-card name="{}"></playing-card>', name)


@register.inclusion_tag("frontend/table/diagram.html")
def diagram(variant: Variant | str, position: VisiblePosition, label: str, move: str = "") -> dict[str, str]:
    """A still picture of a position, with `move` marked as if it were about to be played."""
    return {"variant": _properties(variant), "position": json.dumps(position), "label": label, "move": move}


@register.inclusion_tag("frontend/table/table.html", takes_context=True)
def table(context: template.Context, variant: Variant | str) -> dict[str, Any]:
    """The markup that `Table` in js/table/table.js brings to life."""
    rules = _declaration(variant)
    return {
        "variant": rules,
        "entry": entry(rules),
        "properties": _properties(rules),
        "has_four_colours": _by_suit(rules) and {"C", "D"} <= set(rules.pack.groups),
        "choices": preferences.CHOICES,
        "piles_name": "Stock" if rules.draw else "Cells" if rules.cells else "Foundations",
        "request": context.get("request"),
    }


@register.filter
def drawing_of(variant: Variant) -> str:
    """For a `data-variant` attribute, on a page that draws piles itself."""
    return _properties(variant)


@register.inclusion_tag("frontend/table/replay.html")
def replay(variant: Variant | str, label: str = "Replay") -> dict[str, str]:
    """The markup that `mountReplay` brings to life."""
    return {"properties": _properties(variant), "label": label}


def _declaration(variant: Variant | str) -> Variant:
    return VARIANTS[variant] if isinstance(variant, str) else variant


def _by_suit(variant: Variant) -> bool:
    return variant.lift is Lift.SUIT_RUN or variant.build is Build.SAME_SUIT


def _properties(variant_or_key: Variant | str) -> str:
    """What the browser needs in order to draw a variant: `Variant` in js/table/types.js."""
    variant = _declaration(variant_or_key)
    properties = {
        "key": variant.key,
        "title": variant.title,
        "ranks": variant.pack.ranks,
        "groups": variant.pack.groups,
        "stock": variant.stock,
        "draw": variant.draw,
        "bySuit": _by_suit(variant),
        "followers": variant.carries if variant.lift is Lift.SUIT_RUN else variant.takes,
    }
    return json.dumps(properties, separators=(",", ":"))
