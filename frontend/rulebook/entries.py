"""A variant as the pages introduce it."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.contrib.humanize.templatetags.humanize import apnumber

from games.engine import VARIANTS, Variant
from games.engine.cards import Cards
from games.engine.variants import Build

from . import pictures

_NOTES = tomllib.loads(Path(__file__).with_name("notes.toml").read_text(encoding="utf-8"))
_RANK_NAMES = {"A": "Ace", "T": "Ten", "J": "Jack", "Q": "Queen", "K": "King"}
BUILDS = {
    Build.SAME_SUIT: "in the same suit",
    Build.SAME_GROUP: "in the same colour",
    Build.ALTERNATE: "in alternating colours",
    Build.ANY: "in any suit",
}


@dataclass(frozen=True)
class Entry:
    variant: Variant
    tagline: str
    hand: Cards
    """The few cards drawn as the variant's emblem."""
    about: str
    strategy: list[str]
    assumptions: list[str]

    @property
    def key(self) -> str:
        return self.variant.key

    @property
    def title(self) -> str:
        return self.variant.title

    @property
    def builds(self) -> str:
        return BUILDS[self.variant.build]

    @property
    def twins(self) -> list[Entry]:
        """The other variants that deal the same layout as this one from every seed."""
        return [
            entry(other)
            for other in VARIANTS.values()
            if other is not self.variant and _dealing(other) == _dealing(self.variant)
        ]


@cache
def entry(variant: Variant) -> Entry:
    notes = _NOTES.get(variant.key, {})
    return Entry(
        variant,
        tagline=notes.get("tagline", f"Build down {BUILDS[variant.build]}, on {len(variant.columns)} columns."),
        hand=tuple(notes.get("hand", "").split()) or pictures.run(variant, variant.pack.cards[-1], 3),
        about=notes.get("about", ""),
        strategy=notes.get("strategy", []),
        assumptions=notes.get("assumptions", []),
    )


def entries() -> list[Entry]:
    return [entry(variant) for variant in VARIANTS.values()]


def rank_name(rank: str) -> str:
    return _RANK_NAMES.get(rank) or str(apnumber(rank)).title()


def with_article(name: str) -> str:
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"


def _dealing(variant: Variant) -> tuple[object, ...]:
    return variant.pack, variant.columns, variant.hidden, variant.deal_by_rows, variant.numbered_deals
