"""A one-minute lesson, made up from a variant's declaration. The page writes a card such as `QH` as Q♥."""

from collections.abc import Iterator
from functools import cache

from games.engine import Card, Variant
from games.engine.cards import suit
from games.engine.variants import Gap, Lift, Stock

from .entries import BUILDS, rank_name, with_article
from .pictures import colours, group_on, heart, run
from .scenes import Scene, Step


@cache
def lesson(variant: Variant) -> list[Step]:
    ending = _completing_a_run if variant.runs_leave else _foundations
    parts = (_building, _lifting, _filling, _cells, _waste, _dealing, ending)
    return [step for part in parts for step in part(variant)]


def _follower(variant: Variant, base: Card) -> Card:
    """A card that goes on `base`, as unlike it as the rules allow."""
    return max(variant.takes[base], key=lambda card: card[1] != base[1])


def _misfit(variant: Variant, base: Card) -> Card:
    """The card that a beginner would most likely take for one that goes on `base`."""
    rank = variant.pack.rank
    others = (card for card in rank if rank[card] < rank[base] and card not in variant.takes[base])
    return max(others, key=lambda card: (rank[card], suit(card) == suit(base)))


def _building(variant: Variant) -> Iterator[Step]:
    base = heart(variant, -3)
    yield Scene(variant, (None, _misfit(variant, base)), (base,), (None, _follower(variant, base))).ask(
        "t3-t2",
        title="Build down",
        task=f"Cards go down by one, {BUILDS[variant.build]}. Tap or drag the card that goes on the {base}.",
        praise="A face-down card turns over once it is uncovered."
        if any(variant.hidden)
        else "Building frees the cards beneath.",
    )


def _lifting(variant: Variant) -> Iterator[Step]:
    base = heart(variant, -2)
    group = group_on(variant, run(variant, base, 2)[1])
    if not variant.lifts_only_runs:
        rule, praise = (
            "Any face-up card can move, however deep it lies.",
            "Whatever lay on it came along, in order or not.",
        )
    elif variant.lift is Lift.SUIT_RUN:
        rule, praise = "Cards in order move together, if they are of one suit.", "That counts as one move."
    else:
        rule, praise = "Cards in order move together.", "That counts as one move."
    yield Scene(variant, (None, *group), (None, None, heart(variant, 0)), (base,)).ask(
        f"t1-t3:{len(group)}", title="Move several", task=f"{rule} Move the {group[0]}.", praise=praise
    )


def _filling(variant: Variant) -> Iterator[Step]:
    if variant.gap is Gap.HIGHEST:
        card = heart(variant, -1)
        task = f"Only {with_article(rank_name(card[0]))} can go in an empty column. Fill the gap."
    else:
        card = heart(variant, -4)
        task = f"Any card can go in an empty column. Move the {card} there."
    yield Scene(variant, (None, None, heart(variant, 1)), (), (None, card)).ask(
        "t3-t2", title="Fill a gap", task=task, praise="Empty columns are precious, so choose well what goes in."
    )


def _cells(variant: Variant) -> Iterator[Step]:
    if not variant.cells:
        return
    base, blocker = heart(variant, -3), heart(variant, -1)
    card = _follower(variant, base)
    scene = Scene(variant, (heart(variant, 1), card, blocker), (base,), (heart(variant, 3),), shows="c")
    task = f"A cell holds any one card. The {blocker} is in the way, so put it in the first cell."
    yield scene.ask("t1-c1", title="The cells", task=task, praise="")
    task = f"Now the {card} is free. Put it on the {base}."
    yield scene.ask(
        "t1-t2", title="The cells", task=task, praise="The more cells are empty, the more cards can move at once."
    )


def _waste(variant: Variant) -> Iterator[Step]:
    if variant.stock is not Stock.WASTE:
        return
    base = heart(variant, -3)
    card = _follower(variant, base)
    others = tuple(other for other in variant.pack.cards if other[0] not in (base[0], card[0]))[1::3]
    stock = (*others[: variant.draw - 1], card, *others[-2:])
    scene = Scene(variant, (None, heart(variant, -1)), (None, base), (heart(variant, 0),), shows="sw", stock=stock)
    turned = "a card" if variant.draw == 1 else f"{variant.draw} cards"
    yield scene.ask(
        "draw", title="The stock", task=f"No move left? Tap the face-down pile to turn {turned}.", praise=""
    )
    praise = "You can go through the stock as often as you like, but each tap is a move."
    yield scene.ask(
        "w-t2", title="The stock", task=f"The card on top can be played. Find a place for the {card}.", praise=praise
    )


def _dealing(variant: Variant) -> Iterator[Step]:
    if variant.stock is not Stock.COLUMNS:
        return
    columns = [(None, heart(variant, rank)) for rank in (-1, -3, -5)]
    stock = tuple(heart(variant, rank) for rank in (1, -2, 3))
    where = "every column" if variant.draw == len(variant.columns) else f"each of the first {variant.draw} columns"
    yield Scene(variant, *columns, shows="s", stock=stock).ask(
        "draw",
        title="The stock",
        task=f"No move left? Tap the face-down pile to deal a card onto {where}.",
        praise="They land whether they fit or not, so tidy up before you deal.",
    )


def _foundations(variant: Variant) -> Iterator[Step]:
    first, second, last = heart(variant, 0), heart(variant, 1), heart(variant, -1)
    alike = "colour" if colours(variant) else "suit"
    scene = Scene(variant, (None, second, first), (None, heart(variant, -2)), (None, last), shows="f")
    task = (
        f"Each {alike} has a home, its foundation, which starts with its {rank_name(first[0])}. Send the {first} there."
    )
    yield scene.ask("t1-f", title="Send cards home", task=task, praise="")
    task = f"A foundation goes up by one, in the same {alike}. Send the next card."
    yield scene.ask("t1-f", title="Send cards home", task=task, praise=f"And so on, up to the {rank_name(last[0])}.")
    yield Scene(variant, (), (last,), (), shows="f", foundations=_all_home_but(variant, last, 1)).ask(
        "t2-f", title="Win", task="Later in the game, every card is home but one.", praise="That is a win."
    )


def _completing_a_run(variant: Variant) -> Iterator[Step]:
    cards = tuple(rank + heart(variant, 0)[1] for rank in reversed(variant.pack.ranks))
    order = f"from {rank_name(cards[0][0])} down to {rank_name(cards[-1][0])}"
    half, foundations = len(cards) // 2, _all_home_but(variant, cards[0], len(cards))
    yield Scene(variant, cards[:-half], (), cards[-half:], shows="f", foundations=foundations).ask(
        f"t3-t1:{half}",
        title="Win",
        task=f"A whole suit in order, {order}, leaves the table. Complete the last one.",
        praise="When they have all left, you have won.",
    )


def _all_home_but(variant: Variant, card: Card, missing: int) -> tuple[int, ...]:
    """Full foundations, but for the last cards of the one that `card` goes on."""
    size, short = len(variant.pack.ranks), variant.pack.groups.index(card[1])
    return tuple(size - missing * (index == short) for index in range(len(variant.pack.groups)))
