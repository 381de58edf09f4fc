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
    quick_width: int
    """The same for `chances`, after each legal move, at an effort of 1."""
    options: int = 1
    """The most plans that the expert compares on sampled layouts. With one, it trusts the network."""
    samples: int = 0
    """The layouts that it compares them on."""
    most_batches: int = 1
    """Plans that playouts have not told apart by then meet up to this many times as many."""
    trust: int = 0
    """The playouts that the network's own opinion of a plan counts for."""
    by_survival: bool = False
    """It compares them by the layouts that stay winnable, and not by playing those out."""
    network_weight: float = 0.0
    """There, the share of layouts that one unit of the network's log-odds is worth."""
    horizon: int = TO_THE_END
    """The plans that a playout lasts, after which the network judges it."""
    playout_width: int = 1
    """The nodes that a playout's searches expand. With 0, survival alone decides: the network plays too poorly."""
    greed: float = 0.0
    reluctance: float = 0.0
    """Log-odds that every player adds for each unit of progress, and takes off a deal onto the columns."""
    hopeless: float = 1.0
    """A search stops when its open nodes are this far below the best finished plan, in log-odds."""
    solver_nodes: int = 400
    """After this many, the all-seeing solver leaves a sampled layout undecided."""
    tries: int = 60
    """That each weaker strength gets at a deal whose difficulty is being measured."""


_PURPLE = Method(16, 16, options=4, samples=128, most_batches=4, trust=64, tries=100)
_LOCKING = Method(400, 24, options=128, samples=128, by_survival=True, playout_width=3, hopeless=3.0)
_SPIDER = Method(400, 8, greed=0.04, reluctance=0.3, tries=10)

METHODS = {
    "russian": _LOCKING._replace(network_weight=0.1),
    "purple": _PURPLE,
    "purple-hard": _PURPLE,
    "yukon": Method(200, 16, samples=24, horizon=2, greed=0.01, tries=8),
    "klondike-1": Method(16, 16, options=4, samples=48, horizon=4),
    "klondike-3": Method(120, 60, options=4, samples=24, horizon=2, playout_width=4, tries=40),
    "scorpion": _LOCKING._replace(network_weight=0.02, playout_width=0, tries=50),
    "freecell": Method(8, 8, greed=0.03, tries=8),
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
