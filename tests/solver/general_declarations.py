"""Small variants that nobody designed: every property of a declaration is drawn at random."""

import random
from functools import cache

from games.engine import Variant
from games.engine.cards import Pack
from games.engine.variants import Build, Gap, Lift, Stock


@cache
def invented(number):
    chance = random.Random(number)
    pack = Pack(*chance.choice([("A23", "CDHS"), ("A234", "CDS"), ("A234", "HSH"), ("A23", "HSHS"), ("89T", "GZVB")]))
    stock, width = chance.choice(list(Stock)), chance.choice([2, 3, 3])
    columns = [1] * width
    for _ in range(len(pack.cards) - width - (0 if stock is Stock.NONE else chance.randint(2, 5))):
        columns[chance.randrange(width)] += 1
    hidden = tuple(chance.randrange(size) for size in columns)
    build, lift, gap = (chance.choice(list(kind)) for kind in (Build, Lift, Gap))
    return Variant(
        f"invented-{number}",
        "Invented",
        pack,
        tuple(columns),
        hidden,
        build,
        lift,
        gap,
        stock,
        draw=0 if stock is Stock.NONE else chance.randint(1, width),
        draw_needs_full_columns=chance.random() < 0.25 and stock is not Stock.NONE,
        cells=chance.choice([0, 0, 1, 2]),
        runs_leave=chance.random() < 0.25 and build is not Build.ALTERNATE,
        take_back=chance.random() < 0.3,
    )
