"""How far an entrant has come: all that opponents and spectators learn while a race runs."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple, Self

from competitions.races.models import Entrant, Race
from games import history
from games.engine import VARIANTS, Position, Variant, deal, replay


class Progress(NamedTuple):
    cards_up: int
    cards_hidden: int
    moves: int

    @classmethod
    def of(cls, position: Position, moves: int) -> Self:
        return cls(sum(position.foundations), sum(position.hidden), moves)

    @classmethod
    def dealt(cls, variant: Variant) -> Self:
        return cls(0, sum(variant.hidden), 0)

    @classmethod
    def stored(cls, entrant: Entrant) -> Self:
        return cls(entrant.cards_up, entrant.cards_hidden, entrant.moves)

    def share(self, variant: Variant) -> float:
        """From 0 at the deal to 1 at the win. A card that is turned counts as much as one that goes up."""
        hidden = sum(variant.hidden)
        return (self.cards_up + hidden - self.cards_hidden) / (len(variant.pack.cards) + hidden)


@lru_cache(maxsize=512)
def _along(variant: str, seed: str, line: str) -> tuple[Progress, ...]:
    """The progress at the deal, and after each move."""
    rules = VARIANTS[variant]
    positions = replay(rules, deal(rules, seed), history.read_line(line)).positions
    return tuple(Progress.of(position, moves) for moves, position in enumerate(positions))


def of_pacer(race: Race, pace: int, now: datetime) -> Progress:
    """A pacer plays the deal's winning line at an even speed, so where it stands follows from the clock."""
    assert race.deal
    steps = _along(race.variant, race.deal.seed, race.deal.line)
    share = min(max((now - race.after(0)).total_seconds() / pace, 0), 1)
    return steps[int(share * (len(steps) - 1))]
