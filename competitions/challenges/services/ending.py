"""Ending a challenge: at its deadline, once every seat has finished, or when its host says so."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from common.problems import Problem
from competitions.challenges.models import Challenge, FinalPlace
from games.services import contests
from live import notices
from players.models import Player

from . import reading
from .reading import Overview

MOST_A_SWEEP = 200


def load(challenge_id: UUID, viewer_id: int | None, now: datetime) -> Overview:
    """The challenge as it stands. If it is due to end it ends first, so that no reader waits for a task."""
    view = reading.overview(reading.find(challenge_id), viewer_id, now)
    if not _is_due(view, now):
        return view
    with transaction.atomic():
        view = reading.overview(reading.find(challenge_id, lock=True), viewer_id, now)
        if _is_due(view, now):
            _finish(view, now)
    return view


@transaction.atomic
def end_early(challenge_id: UUID, *, host: Player, now: datetime) -> None:
    view = reading.overview(reading.find(challenge_id, lock=True), host.pk, now)
    if not view.is_host:
        raise Problem("forbidden", "Only the host can end a challenge early.")
    if view.challenge.contest.is_closed(now):
        return
    if view.anyone_playing:
        raise Problem("still_playing", "Somebody is still playing, and has until the deadline.", status=409)
    _finish(view, now)


def sweep(now: datetime) -> None:
    due = Challenge.objects.filter(finished=False, contest__closes_at__lte=now)
    for challenge_id in due.values_list("pk", flat=True)[:MOST_A_SWEEP]:
        load(challenge_id, None, now)


def _is_due(view: Overview, now: datetime) -> bool:
    if view.challenge.finished or any(each.verifying for each in view.players):
        return False
    all_done = len(view.players) >= view.challenge.seats and not view.anyone_playing
    return all_done or view.challenge.contest.is_closed(now)


def _finish(view: Overview, now: datetime) -> None:
    challenge = view.challenge
    contests.close(challenge.contest, now)
    challenge.finished = True
    challenge.save(update_fields=["finished"])
    FinalPlace.objects.bulk_create(FinalPlace(game=each.game, place=each.place) for each in view.players)
    if len(view.players) > 1:
        text = f"Your {challenge.contest.deal.rules.title} challenge has ended. See the places and the replays."
        notices.send_to_all([each.game.player_id for each in view.players], text, challenge.link)
