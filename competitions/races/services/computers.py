"""Computer opponents. A worker plays each one's game ahead of the clock, and stores when each action is to be shown.

The computer sees only the cards that a person would. It takes moves back, tries other ways at a dead end, and may give
up. Most games are worked out during the countdown. An action is never timed earlier than the moment at which it was
worked out, so a late worker makes the computer slow to start and never makes it jump ahead.
"""

import time
from datetime import datetime, timedelta
from random import Random

from django.db.models import QuerySet
from django.utils import timezone

from common.queue import enqueue
from competitions.progress import Progress
from competitions.races.models import Entrant, Strength
from games.engine.actions import RESTART, UNDO

# Only workers load Numba.
lazy from games.solver import blind

from . import placing
from .locking import changing
from .progress import GIVE_UP, Step

PLAY = "competitions.races.tasks.play_computer"
PATIENCE = timedelta(seconds=30)
# After this much work the task goes to the back of the queue, so that players' hints do not wait for a long game.
CPU_SECONDS_A_TURN = 2.0
MOST_ACTIONS = 1500
SECONDS_A_MOVE = {Strength.BEGINNER: 3.6, Strength.CASUAL: 2.8, Strength.STRONG: 2.1, Strength.EXPERT: 1.6}


def ask(computers: QuerySet[Entrant], now: datetime) -> None:
    """Have a worker go on with their games. If it has not after a while, the sweep asks again."""
    for entrant_id in computers.values_list("pk", flat=True):
        Entrant.objects.filter(pk=entrant_id).update(due_at=now + PATIENCE)
        enqueue(PLAY, entrant_id, queue="solver")


def play(entrant_id: int) -> None:
    """Work out more of a computer's game. Only a worker calls this, and it is harmless to repeat."""
    unfinished = Entrant.objects.filter(pk=entrant_id, due_at__isnull=False)
    entrant = unfinished.select_related("race__contest__deal").first()
    if entrant is None:
        return
    steps, is_over = _play_on(entrant)
    with changing(entrant.race_id) as (race, entrants):
        stored, now = entrants[entrants.index(entrant)], timezone.now()
        if stored.due_at is None or stored.steps != entrant.steps:
            return  # The race has ended, or another worker was quicker.
        stored.steps, stored.due_at = steps, None if is_over else now
        stored.save(update_fields=["steps", "due_at"])
        ask(unfinished, now)
        placing.end_if_over(race, entrants, now)


def _play_on(entrant: Entrant) -> tuple[list[Step], bool]:
    """The computer's steps after one more turn of work, and whether its game is over."""
    race, steps = entrant.race, [Step(*step) for step in entrant.steps]
    assert race.deal
    blind.warm_up(race.rules)
    dealer = blind.Dealer(race.rules, race.deal.start)
    for step in steps:
        dealer.act(step.action)
    dice = Random(f"{race.deal.seed} {entrant.seat} {len(steps)}")
    player = blind.Player(blind.Strength[entrant.strength.upper()], dice.getrandbits(32), habits=True)
    stop_at, saw_a_card = time.thread_time() + CPU_SECONDS_A_TURN, False
    while True:
        action = str((len(steps) < MOST_ACTIONS and player.next_action(dealer.seen)) or GIVE_UP)
        last = steps[-1] if steps else None
        pause = SECONDS_A_MOVE[Strength(entrant.strength)] * _thought(action, last, saw_a_card)
        earliest = max(last.seconds if last else 0, (timezone.now() - race.after(0)).total_seconds())
        seconds = round(earliest + pause * dice.lognormvariate(0, 0.5), 2)
        if seconds > race.time_limit:
            return steps, True
        saw_a_card = action != GIVE_UP and dealer.act(action)
        steps.append(Step(seconds, action, *Progress.of(dealer.position, len(dealer.line))))
        is_over = action == GIVE_UP or dealer.position.won
        if is_over or time.thread_time() >= stop_at:
            return steps, is_over


def _thought(action: str, last: Step | None, saw_a_card: bool) -> float:
    """How long a person would take over this action, as a multiple of their usual time for a move."""
    if last is None or action in (RESTART, GIVE_UP):
        return 3
    if action == UNDO:
        return 0.2 if last.action == UNDO else 2
    if action == "draw" or action.endswith("-f"):
        return 0.35
    return 1.5 if saw_a_card else 1
