"""Each reason is checked against the real cards by playing the plan, without the code that worded it."""

import re
from random import Random

import pytest

from games.coach.reasons import reason_for, true_reasons
from games.engine import DRAW, VARIANTS, Position, deal, legal_moves, parse_move, play, replay, safe_moves
from games.solver.blind import Dealer


def moved(variant, position, move):
    """The bottom card of what a move carries."""
    if move.source == "f":
        return variant.pack.tops(position.foundations)[move.source_index]
    pile = {"t": position.columns, "w": [position.waste], "c": [[card] for card in position.cells]}[move.source]
    return pile[move.source_index][-move.size]


def holds(reason, variant, dealer, plan):
    positions = replay(variant, dealer.position, plan).positions
    before, after, move = positions[0], positions[1], plan[0]
    cards, count = re.findall(r"\b[2-9TJQKA][A-Z]\b", reason), re.search(r"in (\d+)", reason)
    turned = move.source == "t" and after.hidden[move.source_index] < before.hidden[move.source_index]

    def tops(position):
        return [column[-1] if column else None for column in position.columns]

    def lands_later(card):
        """The columns on which the plan puts this card while they are as the first move left them."""
        return [
            later.target_index
            for position, later in zip(positions[1:], plan[1:], strict=False)
            if later.target == "t"
            and moved(variant, position, later) == card
            and position.columns[later.target_index] == after.columns[later.target_index]
        ]

    def shown(position):
        """How many cards this position shows for the first time."""
        counts = (*position.hidden, len(position.stock))
        return sum(max(0, unseen - now) for unseen, now in zip(dealer.unseen, counts, strict=True))

    def could_be_lost(index):
        return any(
            other != move and (other[:3] == ("t", index, "f") or (other[:2], other[2:4]) == (move[:2], ("t", index)))
            for other in legal_moves(variant, before)
        )

    draws = int(count[1]) if count else 1
    claims = {
        "wins the game": lambda: after.won,
        "completes a suit": lambda: sum(after.foundations) >= sum(before.foundations) + 13,
        "turns a card": lambda: turned,
        "turns the last face-down card": lambda: turned and sum(after.hidden) == 0,
        "turns a card in the deepest column": lambda: (
            turned and sorted(before.hidden)[-2] < before.hidden[move.source_index]
        ),
        "empties a column": lambda: tops(after).count(None) > tops(before).count(None),
        "no other card needs it": lambda: move in safe_moves(variant, before, legal_moves(variant, before)),
        "frees a cell": lambda: after.cells.count(None) > before.cells.count(None),
        "builds in its own suit": lambda: tops(before)[move.target_index][1] == moved(variant, before, move)[1],
        "shows a new card": lambda: move == DRAW and shown(after) == 1,
        "shows new cards": lambda: move == DRAW and shown(after) > 1,
        "brings up the X": lambda: after.waste[-1] == cards[0],
        "brings up the X in N draws": lambda: replay(variant, before, [DRAW] * draws).end.waste[-1] == cards[0],
        "uncovers the X for the X": lambda: (
            move.source_index in lands_later(cards[1]) and tops(after)[move.source_index] == cards[0]
        ),
        "keeps the X for the X": lambda: any(
            tops(before)[index] == tops(after)[index] == cards[0] and could_be_lost(index)
            for index in lands_later(cards[1])
        ),
        "makes a place for the X": lambda: move.target_index in lands_later(cards[0]),
        "lets the X go up": lambda: plan[1].target == "f" and moved(variant, after, plan[1]) == cards[0],
        "leads to a win in N moves": lambda: positions[int(count[1])].won,
        "leads to a new card in N moves": lambda: shown(positions[int(count[1])]) > 0,
    }
    return claims[re.sub(r"\d+", "N", re.sub(r"\b[2-9TJQKA][A-Z]\b", "X", reason))]()


def random_plan(variant, dealer, chance):
    """A few legal moves, which stop at the first new card as a real plan does."""
    position, plan = dealer.position, []
    while len(plan) < 5 and (legal := legal_moves(variant, position)):
        plan.append(chance.choice(legal))
        position = play(variant, position, plan[-1])
        if any(
            now < unseen for unseen, now in zip(dealer.unseen, (*position.hidden, len(position.stock)), strict=True)
        ):
            break
    return plan


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_reason_is_true_and_names_only_cards_that_have_been_seen(variant):
    chance, given = Random(variant.key), set()
    for seed in range(12):
        dealer = Dealer(variant, deal(variant, str(seed)))
        while len(dealer.line) < 60 and (plan := random_plan(variant, dealer, chance)):
            seen = dealer.seen
            for reason in true_reasons(variant, seen.position, plan):
                assert holds(reason, variant, dealer, plan), (reason, dealer.position.encode(), plan)
                assert "??" not in reason
                given.add(reason.split()[0])
            dealer.act(plan[0])
            if chance.random() < 0.1:
                dealer.act("undo")
    assert len(given) >= 4


@pytest.mark.parametrize(
    ("columns", "hidden", "plan", "reason"),
    [
        ("?? ?? 5S,?? 6H,6D", "2 1 0", "t1-t2", "turns a card in the deepest column"),
        ("?? 5S,?? 6H,6D", "1 1 0", "t1-t2", "turns a card"),
        ("KD 5S,6H,6D,KH 5C", "0 0 0 0", "t1-t3 t4-t2", "keeps the 6H for the 5C"),
        ("9D 5S,6H,KH 8C", "0 0 0", "t1-t2 t3-t1", "uncovers the 9D for the 8C"),
        ("9D 5S,6H", "0 0", "t1-t2", None),
    ],
)
def test_the_most_telling_reason_is_given_or_none(columns, hidden, plan, reason):
    spare = 7 - len(hidden.split())
    position = Position.decode(f"{columns}{',QS' * spare}|{hidden}{' 0' * spare}|0 0 0 0|||")
    assert reason_for(VARIANTS["yukon"], position, list(map(parse_move, plan.split()))) == reason
