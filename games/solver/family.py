"""What a family of searches offers, and the budget that it spends."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from games.engine import Move, Position, Variant

from .answers import Solution, Verdict


@dataclass(slots=True)
class Budget:
    """Seconds of the calling thread's CPU time. Each search is charged for its time and for the positions it met."""

    seconds: float
    most_nodes: float = inf
    """No new round of searching starts past this. With infinite `seconds`, results never depend on the clock."""
    spent: float = 0.0
    nodes: int = 0

    @property
    def left(self) -> float:
        return self.seconds - self.spent if self.nodes < self.most_nodes else 0.0

    def charge(self, nodes: int, seconds: float) -> None:
        self.nodes += nodes
        self.spent += seconds

    @contextmanager
    def share(self, share: float) -> Iterator[None]:
        """Let the searches in a `with` block spend at most this share of the whole."""
        whole, self.seconds = self.seconds, min(self.seconds, self.spent + share * self.seconds)
        yield
        self.seconds = whole

    def won(self, line: Iterable[Move], *, shortest: bool = False) -> Solution:
        return Solution(Verdict.WINNABLE, tuple(line), shortest, self.nodes, self.spent)

    def not_won(self, *, proven: bool = False) -> Solution:
        return Solution(Verdict.UNWINNABLE if proven else Verdict.UNKNOWN, None, False, self.nodes, self.spent)


class Family(NamedTuple):
    """Searches that share one way to hold a position. Each family is a package with one of these as its `FAMILY`."""

    fits: Callable[[Variant, Position], bool]
    """Whether its arguments for pruning hold under these rules."""
    solve: Callable[[Variant, Position, Budget], Solution]
    shortest: Callable[[Variant, Position, Budget], Solution | None] = lambda *_: None
    """Like `solve`, but goes on to prove a line the shortest. None, at no cost, under rules where it cannot."""
