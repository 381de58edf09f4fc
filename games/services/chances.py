"""The hint that uses only the cards seen: each move's chance of winning, and the move to play."""

from datetime import datetime

from games import history, snapshots
from games.coach.reasons import reason_for
from games.engine import Position
from games.models import Analysis
from games.snapshots import Snapshot

# Only workers load Numba.
lazy from games.coach.plans import Plan, plan_for
lazy from games.solver import blind

from . import analyses
from .analyses import Answer

KIND = Analysis.Kind.CHANCES


def chances(game: Snapshot, *, address: str, now: datetime) -> Answer | None:
    """The chances in the game as it stands, or None until a worker has weighed them."""
    analyses.allow_help(game, now)
    answer = analyses.answer_or_ask(game, KIND, limit="chances", address=address, now=now)
    return answer and answer | {"version": game.state.version}


def search(analysis: Analysis) -> Answer:
    deal, actions = analysis.game.deal, snapshots.actions(analysis.game_id, up_to=analysis.version)
    seen = blind.Seen.after(deal.rules, deal.start, actions, promised=deal.is_promised)
    found = blind.chances(seen, blind.THOROUGH)
    moves = [{"move": str(move), "chance": chance} for move, chance in found.moves]
    answer: Answer = {"chance": found.chance, "moves": moves, "hint": None, "plan": None}

    earlier = Analysis.objects.filter(game_id=analysis.game_id, kind=KIND, version__lt=analysis.version, due_at=None)
    last = earlier.order_by("-version").values_list("answer__plan", flat=True).first()
    followed = Plan(Position.decode(last["from"]), history.read_line(last["line"]), last["chance"]) if last else None
    if plan := plan_for(seen, found, followed):
        move, reason = plan.moves[0], reason_for(deal.rules, seen.position, plan.moves)
        answer["hint"] = {"move": str(move), "chance": dict(found.moves)[move], "reason": reason}
        answer["plan"] = {"from": plan.start.encode(), "line": history.write_line(plan.moves), "chance": plan.chance}
    return answer
