"""A small neural network that gives the log-odds of winning from a node.

A node is described as items, most of them cards. An item's features, such as "its base is face down", are rows of
weights. They are added up and clipped at zero, and the items are then added up in turn and go through one more layer.
Every card uses the same rows, so a few thousand weights learn a game in minutes. benchmarks/train_blind.py trains them.
"""

from math import exp
from typing import Any

from ..bits import as_int
from ..jit import inlined, kernel
from .records import OUTPUT, SECOND_BIAS, SECOND_LAYER, SHORTCUT, Work
from .vectors import WIDTH, filled, plus, row, set_row, times, total, where_positive

POOLING = 0.125


@inlined
def add_feature(work: Work, count: int, table_row: int) -> int:
    work.features[count] = table_row
    return count + 1


@inlined
def end_item(work: Work, items: int, count: int) -> int:
    work.item_ends[items] = count
    return items + 1


@inlined
def sum_of_rows(weights: Any, features: Any, start: int, end: int) -> Any:
    vector = row(weights, features[start])
    for index in range(start + 1, end):
        vector = plus(vector, row(weights, features[index]))
    return vector


@inlined
def second_layer(work: Work) -> Any:
    vector = row(work.weights, SECOND_BIAS)
    for lane in range(WIDTH):
        vector = plus(vector, times(filled(work.pooled[0, lane]), row(work.weights, SECOND_LAYER + lane)))
    return where_positive(vector, vector)


@kernel
def log_odds(work: Work) -> float:
    """Of the description that `work` holds."""
    pooled, start = filled(0), as_int(0)
    for item in range(work.item_count):
        end = as_int(work.item_ends[item])
        vector = sum_of_rows(work.weights, work.features, start, end)
        pooled, start = plus(pooled, where_positive(vector, vector)), end
    pooled = times(pooled, filled(POOLING))
    set_row(work.pooled, 0, pooled)
    deep = times(second_layer(work), row(work.weights, OUTPUT))
    return total(plus(deep, times(pooled, row(work.weights, SHORTCUT))))


@inlined
def probability(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
