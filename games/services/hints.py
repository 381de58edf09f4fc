"""The hint that sees every card: the next move of a winning line."""

from datetime import datetime

from games import history, snapshots
from games.engine import Position, parse_move, replay
from games.models import Analysis
from games.snapshots import Snapshot
from games.solver.answers import Verdict

from . import analyses, solver
from .analyses import Answer

SECONDS_TO_HINT = 4.0
SECONDS_TO_TIDY_A_HINT = 0.3


def hint(game: Snapshot, *, address: str, now: datetime) -> Answer | None:
    """The next move of a winning line, or None until a worker has looked for one.

    A player who is on the last line found stays on it. That is why following hints wins and never goes in a circle,
    which asking the solver afresh at each step would not promise.
    """
    analyses.allow_help(game, now)
    hints = Analysis.objects.filter(game_id=game.id, kind=Analysis.Kind.HINT, answer__isnull=False)
    last = hints.order_by("-version").values_list("answer", flat=True).first()
    move = last and _next_move(game, last)
    if move:
        return {"version": game.state.version, "verdict": Verdict.WINNABLE, "move": move}
    plan = analyses.answer_or_ask(
        game, Analysis.Kind.HINT, about=game.state.position.encode(), address=address, now=now
    )
    return plan and {"version": game.state.version, "verdict": plan["verdict"], "move": _next_move(game, plan)}


def _next_move(game: Snapshot, plan: Answer) -> str | None:
    positions = replay(game.variant, Position.decode(plan["from"]), map(parse_move, plan["line"])).positions
    # Where a position comes twice, the later one's move is kept.
    return dict(zip(positions, plan["line"], strict=False)).get(game.state.position)


def search(analysis: Analysis) -> Answer:
    """A winning line from the position, which later hints follow."""
    deal, line = analysis.game.deal, snapshots.line(analysis.game_id, version=analysis.version)
    start = replay(deal.rules, deal.start, map(parse_move, line)).end
    plan = {"verdict": Verdict.WINNABLE, "from": start.encode()}
    known = history.read_line(deal.line)
    on_the_way = replay(deal.rules, deal.start, known).positions
    if known and start in on_the_way:
        # The deal's own line is the best there is, and needs no search that might run out.
        return plan | {"line": list(map(str, known[on_the_way.index(start) :]))}
    found = solver.solve(deal.rules, start, budget=SECONDS_TO_HINT)
    if found.line:
        found = solver.shorten(deal.rules, start, found.line, budget=SECONDS_TO_TIDY_A_HINT)
    return plan | {"verdict": found.verdict, "line": list(map(str, found.line or ()))}
