"""The general family's board, against the engine."""

import random

import pytest

from games.engine import DRAW, VARIANTS, deal, legal_moves, play, replay
from games.solver.general import board as boards
from games.solver.general import moves
from games.solver.general.evaluation import evaluate, expand
from games.solver.general.frontier import per_thread
from games.solver.general.weights import Weights, as_record
from tests.engine.playing import SMALL, games_of, walk
from tests.solver.general_declarations import invented

DECLARATIONS = [*VARIANTS.values(), *SMALL.values(), *map(invented, range(60))]
every_declaration = pytest.mark.parametrize("variant", DECLARATIONS, ids=lambda variant: variant.key)
chance = random.Random(0)
UNEVEN = as_record(Weights(*(chance.randrange(-99, 99) for _ in Weights._fields)))


def positions_of(variant):
    games = games_of(variant) if variant in VARIANTS.values() else [walk(variant, f"w{n}", 30) for n in range(3)]
    return [position for game in games for position in game][:: 5 if variant in VARIANTS.values() else 3]


def piles_of(variant, board):
    """Each pile's card names from the top, and each column's number of face-down cards."""

    def chain(card):
        return [variant.pack.cards[card - 1], *chain(board["under"][card])] if card else []

    return [chain(top) for top in board["top"]], [len(chain(card)) for card in board["face_down"]]


def evaluated(variant, board):
    evaluation = per_thread.evaluations[0]
    evaluate(boards.rules_for(variant), UNEVEN, board, evaluation)
    return int(evaluation["cost"]), int(evaluation["key"])


def children_of(variant, position, *, prune):
    board, (_, evaluations, spares, children) = boards.encode(variant, position), per_thread.scratch
    evaluated(variant, board)
    count = expand(boards.rules_for(variant), UNEVEN, board, evaluations, spares, children, prune, True)
    return list(zip(*(children[field][:count].tolist() for field in ("moves", "costs", "keys")), strict=True))


@every_declaration
def test_unpruned_moves_are_the_engines_and_do_the_same(variant):
    for position in positions_of(variant):
        words = [word for word, _, _ in children_of(variant, position, prune=False)]
        assert sorted(boards.decode_line(words)) == sorted(legal_moves(variant, position)), position.encode()
        for word in words:
            board = boards.encode(variant, position)
            moves.play(boards.rules_for(variant), board, word)
            expected = boards.encode(variant, play(variant, position, *boards.decode_line([word])))
            assert piles_of(variant, board) == piles_of(variant, expected), position.encode()


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_move_is_priced_as_the_position_that_it_leads_to(variant):
    for position in positions_of(variant):
        for word, cost, key in children_of(variant, position, prune=True):
            assert replay(variant, position, boards.decode_line([word])).refusal is None
            board = boards.encode(variant, position)
            moves.play(boards.rules_for(variant), board, word)
            assert (cost, key) == evaluated(variant, board), position.encode()


@pytest.mark.parametrize("key", ["klondike-1", "klondike-3", "purple"])
def test_joined_draws_reach_every_waste_move_by_the_fewest_draws(key):
    variant = VARIANTS[key]
    for position in positions_of(variant):
        fewest, drawn = {}, position
        for draws in range(80):
            for move in legal_moves(variant, drawn):
                if move.source == "w":
                    fewest.setdefault(drawn.waste[-1], draws)
            drawn = play(variant, drawn, DRAW) if drawn.stock or drawn.waste else drawn
        found = {}
        for word, _, _ in children_of(variant, position, prune=True):
            source, _, card = moves.parts_of(word)
            if source == boards.WASTE:
                found.setdefault(variant.pack.cards[card - 1], word >> boards.DRAWS_SHIFT)
        assert found == fewest


def test_the_order_of_columns_counts_only_while_a_deal_is_pending():
    variant = VARIANTS["spider-2"]

    def keys(position):
        mirrored = position._replace(columns=position.columns[::-1], hidden=position.hidden[::-1])
        return {evaluated(variant, boards.encode(variant, each))[1] for each in (position, mirrored)}

    assert len(keys(deal(variant, "1"))) == 2
    assert len(keys(deal(variant, "1")._replace(stock=()))) == 1


def test_a_turned_card_changes_the_key():
    variant = VARIANTS["klondike-1"]
    position = deal(variant, "1")
    turned = position._replace(hidden=(*position.hidden[:-1], 5))
    assert (
        evaluated(variant, boards.encode(variant, position))[1] != evaluated(variant, boards.encode(variant, turned))[1]
    )


def test_a_card_that_appears_twice_is_refused():
    variant = VARIANTS["freecell"]
    with pytest.raises(ValueError, match="has AS more often"):
        boards.encode(variant, deal(variant, "1")._replace(cells=("AS", None, None, None)))
