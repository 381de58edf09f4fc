"""Each refusal is checked against the table by a reading of its words that shares no code with the engine's."""

import random
import re
from collections import namedtuple

from games.engine import DRAW, VARIANTS, IllegalMoveError, deal, legal_moves, parse_move, play, replay, still_unseen
from games.engine.piles import Column
from games.engine.variants import Gap, Lift, Stock
from tests.engine.playing import every_variant, games_of, reshuffled, spread
from tests.vectors import rows

COLUMNS, CELLS = [f"t{number}" for number in range(1, 11)], ["c1", "c2", "c3", "c4"]
EVERY_MOVE = [
    parse_move(f"{source}-{target}:{size}")
    for source in [*COLUMNS, *CELLS, "w", "f1", "f2", "f3", "f4", "f5"]
    for target in [*COLUMNS, *CELLS, "f", "f", "f"]
    for size in (1, 1, 1, 2, 3, 5, 9)
]


class Attempt(namedtuple("Attempt", "variant position move")):
    def pile(self, kind, index):
        """The face-up cards of a pile, or None if the variant lacks it."""
        pack, position = self.variant.pack, self.position
        piles = {
            "t": [column[hidden:] for column, hidden in zip(position.columns, position.hidden, strict=True)],
            "c": [(card,) if card else () for card in position.cells],
            "w": [position.waste] if self.variant.stock is Stock.WASTE else [],
            "f": [
                tuple(rank + group for rank in pack.ranks[:height])
                for group, height in zip(pack.groups, position.foundations, strict=True)
            ],
        }[kind]
        return piles[index] if index < len(piles) else None

    def pile_named(self, name, number):
        """A pile that a message names, which has to be one of the move's two."""
        pile = ({"column": "t"}.get(name.lower(), name[0].lower()), int(number or 1) - 1)
        assert pile in (self.move[:2], self.move[2:4])
        return self.pile(*pile)

    @property
    def group(self):
        return self.pile(*self.move[:2])[-self.move.size :]

    @property
    def target(self):
        return self.pile(*self.move[2:4])

    def bases(self, card):
        rank = self.variant.pack.rank
        return {base for base in rank if rank[base] == rank[card] + 1 and self.variant.build.allows(card, base)}

    def is_run(self):
        one_suit = self.variant.lift is not Lift.SUIT_RUN or len({card[1] for card in self.group}) == 1
        return one_suit and all(
            base in self.bases(card) for base, card in zip(self.group, self.group[1:], strict=False)
        )

    def next_up(self, card):
        pack = self.variant.pack
        return pack.ranks[self.position.foundations[pack.groups.index(card[1])]] + card[1]

    def most_together(self):
        other_gaps = sum(not column for index, column in enumerate(self.position.columns) if index != self.move[3])
        return (self.position.cells.count(None) + 1) * 2**other_gaps


TRUTHS = {
    r".* has no stock": lambda it: it.move == DRAW and sum(it.variant.columns) == len(it.variant.pack.cards),
    r"Fill every empty column before dealing": lambda it: it.position.stock and () in it.position.columns,
    r"There is nothing left to draw": lambda it: not it.position.stock and not it.position.waste,
    r"Cards never come back from a foundation in .*": lambda it: it.move.source == "f" and not it.variant.take_back,
    r".* has no (column|cell|foundation|waste) ?(\d*)": lambda it, *pile: it.pile_named(*pile) is None,
    r"(?:The )?(Column|Cell|Foundation|waste) (\d*) ?is empty": lambda it, *pile: it.pile_named(*pile) == (),
    r"(Column) (\d+) has only (\d+) face-up cards?": lambda it, name, number, count: (
        len(it.pile_named(name, number)) == int(count) < it.move.size
    ),
    r"Only one card at a time plays from the (\w)\w+": lambda it, kind: it.move.source == kind and it.move.size > 1,
    r"Only a built run(?: of one suit)? moves together": lambda it: it.variant.lift is not Lift.ANY and not it.is_run(),
    r"A card from a foundation goes only to a column": lambda it: it.move.source == "f" and it.move.target != "t",
    r"A cell holds one card": lambda it: it.move.target == "c" and it.move.size > 1,
    r"(Cell) (\d) is taken": lambda it, *pile: it.pile_named(*pile),
    r"Cards are not sent up one by one here.*": lambda it: it.move.target == "f" and it.variant.runs_leave,
    r"Cards go to a foundation one at a time": lambda it: it.move.target == "f" and it.move.size > 1,
    r"(..) cannot go up yet: its foundation needs (..) next": lambda it, card, wanted: (
        it.group == (card,) and it.next_up(card) == wanted != card
    ),
    r"Cards must move to another (?:column|cell)": lambda it: it.move[:2] == it.move[2:4],
    r"An empty column takes only an? (King|Ace)": lambda it, rank: (
        it.target == () and it.variant.gap is Gap.HIGHEST and it.variant.pack.ranks[-1] == rank[0] != it.group[0][0]
    ),
    r"(..) goes only on an empty column": lambda it, card: it.group[0] == card and it.target and not it.bases(card),
    r"(..) goes only on (..(?:(?:, | or )..)*)": lambda it, card, bases: (
        it.group[0] == card and it.target[-1] not in it.bases(card) == set(re.split(", | or ", bases))
    ),
    r"The free cells and empty columns let only (\d+) cards? move together": lambda it, most: (
        it.most_together() == int(most) < it.move.size
    ),
}
READINGS = [(re.compile(pattern), truth) for pattern, truth in TRUTHS.items()]


def refusal(variant, position, move):
    try:
        play(variant, position, move)
    except IllegalMoveError as error:
        return str(error)
    return None


def attempts(variant, position, chance):
    """Moves of every kind, and every size of lift between two columns."""
    source, target = chance.sample(range(len(position.columns)), 2)
    lifts = [parse_move(f"t{source + 1}-t{target + 1}:{size}") for size in range(1, len(position.columns[source]) + 2)]
    return [DRAW, *lifts, *chance.sample(EVERY_MOVE, 60)]


@every_variant
def test_exactly_the_illegal_moves_are_refused_and_each_refusal_is_true(variant):
    chance = random.Random(variant.key)
    for position in spread(variant, 50):
        legal = legal_moves(variant, position)
        for move in attempts(variant, position, chance):
            message = refusal(variant, position, move)
            assert (message is None) == (move in legal), (position.encode(), str(move))
            if message:
                ((found, truth),) = [(found, truth) for form, truth in READINGS if (found := form.fullmatch(message))]
                assert truth(Attempt(variant, position, move), *found.groups()), (position.encode(), str(move), message)


@every_variant
def test_a_refusal_is_the_same_wherever_the_face_down_cards_lie(variant):
    chance = random.Random(variant.key)
    for position in spread(variant, 25):
        twin = reshuffled(position, still_unseen(position), chance)
        for move in attempts(variant, position, chance):
            assert refusal(variant, position, move) == refusal(variant, twin, move), (position.encode(), str(move))


def test_a_replay_stops_at_the_first_illegal_move_and_keeps_the_good_prefix():
    variant = VARIANTS["russian"]
    start, first = deal(variant, "320"), parse_move("t7-t5:5")
    played = replay(variant, start, [first, parse_move("t1-t2"), DRAW])
    assert played.positions == [start, play(variant, start, first)]
    assert (played.played, played.won, played.refusal) == (1, False, "3C goes only on 4C")


def test_one_change_to_the_piles_reaches_the_list_the_replay_and_the_refusal(monkeypatch):
    """The manual's example: no card may go into an empty column."""
    variant = VARIANTS["russian"]
    game = games_of(variant)[-1]
    line = [parse_move(text) for text in next(row for row in rows("wins") if row["variant"] == "russian")["line"]]
    index = next(i for i, move in enumerate(line) if move.target == "t" and not game[i].columns[move.target_index])
    assert replay(variant, game[0], line).won

    usual = Column.accepts
    monkeypatch.setattr(Column, "accepts", lambda self, at: usual(self, at) if at.columns[self.index] else ())
    assert line[index] not in legal_moves(variant, game[index])
    played = replay(variant, game[0], line)
    assert (played.played, played.refusal) == (index, "Nothing may go into an empty column")
