"""The review that sees every card: whether a game can still be won, and which move lost it."""

from datetime import datetime

from common.api import show
from games import snapshots
from games.engine import parse_move
from games.models import Analysis
from games.serializers import FindingsSerializer
from games.snapshots import Snapshot

from . import analyses, solver
from .analyses import Answer

SECONDS_TO_REVIEW = 8.0


def review(game: Snapshot, *, address: str, now: datetime) -> Answer | None:
    """The review of the game as it stands, or None until a worker has made it."""
    analyses.allow_help(game, now)
    version = game.state.version
    about = " ".join([game.seed, *snapshots.line(game.id, version=version)])
    answer = analyses.answer_or_ask(game, Analysis.Kind.REVIEW, about=about, address=address, now=now)
    return answer and answer | {"version": version}


def search(analysis: Analysis) -> Answer:
    deal, line = analysis.game.deal, snapshots.line(analysis.game_id, version=analysis.version)
    found = solver.review(deal.rules, deal.start, tuple(map(parse_move, line)), budget=SECONDS_TO_REVIEW)
    return show(FindingsSerializer, found) | {"line": line}
