"""The review that uses only the cards seen: the chance move by move, mistakes, luck and accuracy.

It is made in short turns. The first gives an early answer, and other questions get the worker between the rest.
"""

import time
from datetime import datetime

from games import signals, snapshots
from games.models import Analysis, Game
from games.snapshots import Snapshot

# Only workers load Numba.
lazy from games.coach.review import Review

from . import analyses
from .analyses import Answer

KIND = Analysis.Kind.BLIND_REVIEW
SECONDS_A_TURN = 0.5


def review(game: Snapshot, *, address: str, now: datetime) -> Answer | None:
    """The review of the game so far, which is final once it says `done`. None until a worker has had one turn."""
    analyses.allow_help(game, now)
    answer = analyses.answer_or_ask(game, KIND, address=address, now=now)
    return answer and answer | {"version": game.state.version}


def ask(game: Snapshot, now: datetime) -> None:
    """Have a game reviewed without showing its player anything. `signals.game_reviewed` then gives its accuracy."""
    analyses.ask(game.id, KIND, version=game.state.version, player_id=game.player_id, now=now)


def search(analysis: Analysis) -> Answer:
    until = time.monotonic() + SECONDS_A_TURN
    deal, actions = analysis.game.deal, snapshots.actions(analysis.game_id, up_to=analysis.version)
    so_far = analysis.answer["estimates"] if analysis.answer else ()
    work = Review(deal.rules, deal.start, actions, promised=deal.is_promised, estimates=so_far)
    for _ in work.sharpen():
        if time.monotonic() > until:
            break
    findings = work.findings()
    if not findings["done"]:
        return findings | {"estimates": work.estimates}
    signals.game_reviewed.send(Game, game=analysis.game, version=analysis.version, accuracy=findings["accuracy"])
    return findings
