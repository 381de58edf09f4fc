"""How the blind solver goes about each variant. docs/solver/blind.md has the trials behind these choices."""

import json
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import NamedTuple

from games.engine import VARIANTS, Variant

from .. import waste
from .playouts import TO_THE_END


class Method(NamedTuple):
    width: int
    """The nodes that the expert's search for plans expands."""
    playouts: int = 0
    """Games that the expert plays out from the end of each plan. With none, it trusts the network."""
    horizon: int = 1
    """The plans that a playout lasts, after which the network judges it."""
    playout_width: int = 1
    greed: float = 0.0
    reluctance: float = 0.0
    """Log-odds that every player adds for each unit of progress, and takes off a deal onto the columns."""
    options: int = 4
    """The most plans that it compares by playouts."""
    sifts: bool = False
    """Few layouts can be won, so playouts are spent only on those that the all-seeing solver cannot prove lost."""
    quick_width: int = 8
    quick_playouts: int = 0
    """These two are for `chances` at an effort of 1."""
    tries: int = 60
    """That each weaker strength gets at a deal whose difficulty is being measured."""
    solver_nodes: int = 400
    """After this many, the all-seeing solver leaves a sampled layout undecided."""


_WITH_STOCK_AT_HAND = Method(width=16, playouts=48, horizon=4, quick_playouts=16)
_RARELY_WINNABLE = Method(width=24, playouts=48, horizon=TO_THE_END, sifts=True, quick_playouts=24)
_SPIDER = Method(width=60, greed=0.04, reluctance=0.3, quick_width=4, tries=10)

METHODS = {
    "russian": _RARELY_WINNABLE,
    "purple": _WITH_STOCK_AT_HAND,
    "purple-hard": _WITH_STOCK_AT_HAND,
    "yukon": Method(width=40, playouts=24, horizon=3, tries=10),
    "klondike-1": _WITH_STOCK_AT_HAND,
    "klondike-3": Method(width=120, playouts=24, horizon=2, playout_width=4, quick_width=30, tries=40),
    "scorpion": _RARELY_WINNABLE,
    "freecell": Method(width=8, tries=8),
    "spider-1": _SPIDER,
    "spider-2": _SPIDER,
    "spider-4": _SPIDER,
}

FITTED = Path(__file__).with_name("fitted.json")
"""What benchmarks/blind.py measured for each variant."""


class Fitted(NamedTuple):
    sloppiness: list[float]
    """Of each strength below the expert, weakest first."""
    slope: float = 1.0
    shift: float = 0.0
    """These turn an estimate's log-odds into those of the expert really winning."""


def most_alike(variant: Variant) -> Variant:
    """The listed variant that shares the most of this declaration, and lends it what was trained or measured."""

    def likeness(other: Variant) -> tuple[bool, int]:
        same_features = _feature_set(other) == _feature_set(variant)
        shared = sum(getattr(variant, field.name) == getattr(other, field.name) for field in fields(Variant))
        return same_features, shared

    return max((VARIANTS[key] for key in METHODS), key=likeness)


def _feature_set(variant: Variant) -> tuple[bool, bool]:
    return waste.handles(variant), len(variant.pack.rank) < len(variant.pack.cards)


@cache
def method_for(variant: Variant) -> Method:
    return METHODS.get(variant.key) or METHODS[most_alike(variant).key]


@cache
def fitted_for(variant: Variant) -> Fitted:
    fitted = json.loads(FITTED.read_text())
    return Fitted(**(fitted.get(variant.key) or fitted[most_alike(variant).key]))
