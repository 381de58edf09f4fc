"""Reviewing a game on the cards that its player had seen at each move, roughly at first and then more carefully."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from games.engine import DRAW, Move, Position, Variant, legal_moves, parse_move, play_unchecked
from games.engine.actions import RESTART, UNDO
from games.solver.blind import QUICK, THOROUGH, Dealer, Player, Seen, chances

from .judging import MISTAKE, NOISE, Estimate, Step, judge
from .plans import way_on
from .reasons import reason_for, shows_new_card

STEADY = 4
"""The effort that every position gets in the end. Only a move that looks like a loss gets THOROUGH."""


class Review:
    """The moves that stand at the end of these actions. It can stop after any `sharpen`, and go on from `estimates`."""

    def __init__(
        self,
        variant: Variant,
        deal: Position,
        actions: Sequence[str],
        *,
        promised: bool,
        estimates: Iterable[Sequence[Any] | None] = (),
    ) -> None:
        self.seen = list(_seen_before_standing_moves(Dealer(variant, deal, promised=promised), actions))
        self.line = self.seen[-1].line
        self.steps = list(map(_step, self.seen, self.line, self.seen[1:], strict=False))
        self.estimates = [Estimate(*each) if each else None for each in estimates] or [None for _ in self.seen]

    def sharpen(self) -> Iterator[None]:
        """Make the estimates that are still lacking, and pause after each."""
        # Every 64th position first, then every 32nd and so on, so that an early chart spans the whole game.
        spread = sorted(range(len(self.seen)), key=lambda index: -(index & -index or len(self.seen)))
        for effort in (QUICK, STEADY):
            for index in [len(self.line), *spread]:
                if self._effort(index) < effort:
                    self._estimate(index, effort)
                    yield
        while doubtful := self._doubtful():
            self._estimate(doubtful[0], THOROUGH)
            yield

    @property
    def is_done(self) -> bool:
        return all(self._effort(index) >= STEADY for index in range(len(self.seen))) and not self._doubtful()

    def findings(self) -> dict[str, Any]:
        """What is known so far. No move is called a mistake before the most careful estimates agree."""
        judged, doubtful = judge(self.steps, self.estimates), self._doubtful()
        mistakes = [
            self._mistake(index, loss)
            for index, loss in judged.losses.items()
            if loss >= MISTAKE and index not in doubtful and index + 1 not in doubtful
        ]
        # The first, rough estimates would call their own noise luck.
        luck = {index: change for index, change in judged.luck.items() if self._effort(index + 1) >= STEADY}
        return {
            "done": self.is_done,
            "line": list(map(str, self.line)),
            "chances": judged.chances,
            "accuracy": judged.accuracy,
            "mistakes": mistakes,
            "luck": [{"index": index, "change": change} for index, change in luck.items()],
        }

    def _effort(self, index: int) -> int:
        estimate = self.estimates[index]
        return estimate.effort if estimate else 0

    def _doubtful(self) -> list[int]:
        """The positions on either side of each loss that have had no careful estimate yet, greatest loss first."""
        losses = judge(self.steps, self.estimates).losses
        around = (index + side for index in sorted(losses, key=losses.__getitem__, reverse=True) for side in (0, 1))
        return [index for index in around if self._effort(index) < THOROUGH]

    def _estimate(self, index: int, effort: int) -> None:
        found = chances(self.seen[index], effort)
        by_move = {str(move): chance for move, chance in found.moves}
        played = by_move[str(self.line[index])] if index < len(self.line) else found.chance
        # The chances are those of the expert's play, so its own choice can only look worse by an error of estimate.
        if effort == THOROUGH and played < found.chance and Player().next_action(self.seen[index]) == self.line[index]:
            played = found.chance
        worst = min(by_move.values(), default=found.chance)
        self.estimates[index] = Estimate(effort, found.chance, played, worst, by_move if effort == THOROUGH else None)

    def _mistake(self, index: int, loss: float) -> dict[str, Any]:
        estimate, seen, played = self.estimates[index], self.seen[index], str(self.line[index])
        assert estimate
        assert estimate.moves
        moves = estimate.moves | {played: round(estimate.best - loss, 3)}
        better = parse_move(next(iter(moves)))
        plan = way_on(seen, better)
        return {
            "index": index,
            "move": played,
            "chance": moves[played],
            "better": str(better),
            "better_chance": estimate.best,
            "reason": reason_for(seen.variant, seen.position, plan if plan[:1] == (better,) else [better]),
            "moves": [
                {"move": move, "chance": chance, "good": estimate.best - chance < NOISE}
                for move, chance in moves.items()
            ],
        }


def accuracy(variant: Variant, deal: Position, actions: Sequence[str], *, promised: bool = True) -> float | None:
    """The figure that a finished review gives, from 0 to 100. None if no choice mattered. It takes a few seconds."""
    review = Review(variant, deal, actions, promised=promised)
    for _ in review.sharpen():
        pass
    return judge(review.steps, review.estimates).accuracy


def _seen_before_standing_moves(dealer: Dealer, actions: Sequence[str]) -> Iterator[Seen]:
    """What had been seen when each move that was not undone was made, and then at the end."""
    standing: list[int] = []
    for number, action in enumerate(actions):
        if action == UNDO:
            standing.pop()
        elif action == RESTART:
            standing.clear()
        else:
            standing.append(number)
    wanted = set(standing)
    for number, action in enumerate(actions):
        if number in wanted:
            yield dealer.seen
        dealer.act(action)
    yield dealer.seen


def _step(seen: Seen, move: Move, following: Seen) -> Step:
    after = play_unchecked(seen.variant, seen.position, move)
    return Step(shows_new_card(after), after != following.position, _leads_back(seen, move, after))


def _leads_back(seen: Seen, move: Move, after: Position) -> bool:
    variant, before = seen.variant, seen.position
    if move != DRAW:
        ways = legal_moves(variant, after) if after.hidden == before.hidden else []
        return any(play_unchecked(variant, after, way) == before for way in ways)
    for _ in range(len(before.stock) + len(before.waste) if variant.has_waste else 0):
        after = play_unchecked(variant, after, DRAW)
        if after == before:
            return True
    return False
