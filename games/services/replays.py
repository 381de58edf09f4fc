"""The positions along a line, for a client that knows no rules. They tell nothing that the seed does not."""

from common import limits
from common.problems import Problem
from games.engine import VARIANTS, MalformedError, VisiblePosition, deal, replay, visible

from .claims import read_line


def positions(*, variant: str, seed: str, line: list[str], address: str) -> list[VisiblePosition]:
    rules, moves = VARIANTS[variant], read_line(line)
    limits.spend("replays", address, cost=1 + len(moves) // 100)
    try:
        outcome = replay(rules, deal(rules, seed), moves)
    except MalformedError as error:
        raise Problem("malformed", f"{error}.") from error
    if outcome.refusal:
        raise Problem("illegal_move", f"{outcome.refusal}.", action_index=outcome.played)
    return [visible(rules, position) for position in outcome.positions]
