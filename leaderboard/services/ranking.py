"""Putting wins on the boards, and keeping them right as claims and voids change.

Whatever changes a player's results first locks the player's row, so changes to one player take turns.
"""

from collections.abc import Collection, Iterable
from datetime import date

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from dailies.models import KIND, Daily
from games.models import Claim
from games.services.claims import record_rank
from leaderboard.models import Void
from live import hub
from live.events import Changed
from players.models import Player

from . import ledger, scoring
from .ladders import Ladder
from .scoring import BOARDS, Evidence, Win


def topic(variant: str, day: date) -> str:
    return f"board.{variant}.{day}"


def enter(claim: Claim) -> None:
    """Rank a claim that is being verified. `claim.ranked` is the lasting record that it came in time, under a name."""
    game, player = claim.game, claim.game.player
    if game.mode != KIND or not game.in_open_contest(claim.received_at):
        return
    daily = Daily.objects.get(pk=game.contest_id)
    if Void.objects.filter(player=player, daily=daily).exists():
        return
    player_id, is_bot, first_sight = player.pk, player.is_bot, game.started_at - claim.head_start
    win = Evidence(
        *(player_id, is_bot, daily.pk, daily.date, daily.variant, game.deal.par or claim.moves),
        *(claim.pk.hex, claim.moves, first_sight, claim.received_at),
        *(claim.timed, claim.is_clean),
    ).win()
    if not player.is_guest and player.is_active:
        day = ledger.wins([player_id], [daily.date])
        held = next((other for other in day if other.daily_id == daily.pk), None)
        win = scoring.combine(held, win)
        ledger.replace_days(day, [*(other for other in day if other is not held), win])
        announce([held] if held else [], [win])
    rank = Ladder(BOARDS["moves"], (daily.pk, win.pool)).rank(win.moves)
    record_rank(claim.pk, rank=rank, ranked=not player.is_guest)


def wins_from(claims: QuerySet[Claim]) -> list[Win]:
    """The results that these claims earn."""
    rows = in_time(claims).values_list(
        *(
            "game__player",
            "game__player__is_bot",
            "game__contest",
            "game__contest__daily__date",
            "game__contest__daily__variant",
        ),
        *("game__deal__par", "pk", "moves", "game__started_at", "received_at"),
        *("timed", "is_clean", "head_start"),
    )
    wins: dict[tuple[int, int], Win] = {}
    for player, bot, daily, day, variant, par, claim, moves, sight, received, timed, clean, head_start in rows:
        win = Evidence(
            *(player, bot, daily, day, variant, par or moves, claim.hex, moves, sight - head_start, received),
            *(timed, clean),
        ).win()
        wins[player, daily] = scoring.combine(wins.get((player, daily)), win)
    return list(wins.values())


def refresh(player_ids: Collection[int]) -> int:
    """Work out all these players' results and standings from their claims. Returns how many rows that changed."""
    with transaction.atomic():
        lock(player_ids)
        return ledger.replace_all(player_ids, wins_from(_ranked(player_ids)))


def void(*, player_id: int, daily: Daily, reason: str = "") -> None:
    with transaction.atomic():
        lock([player_id])
        Void.objects.get_or_create(player_id=player_id, daily=daily, defaults={"reason": reason})
        refresh_days(player_id, [daily.date])


def restore(ruling: Void) -> None:
    """Lift a void. Wins verified while it stood were never ranked, and stay so."""
    with transaction.atomic():
        lock([ruling.player_id])
        Void.objects.filter(pk=ruling.pk).delete()
        refresh_days(ruling.player_id, [ruling.daily.date])


def lock(player_ids: Collection[int]) -> None:
    list(Player.objects.filter(pk__in=player_ids).order_by("pk").select_for_update(no_key=True).values_list("pk"))


def in_time(claims: QuerySet[Claim]) -> QuerySet[Claim]:
    """Those that are verified, on a daily, received before it closed, and not voided."""
    voided = Void.objects.filter(player=OuterRef("game__player"), daily=OuterRef("game__contest"))
    return claims.filter(
        ~Exists(voided),
        status=Claim.Status.VERIFIED,
        game__contest__kind=KIND,
        received_at__lt=F("game__contest__closes_at"),
    )


def _ranked(player_ids: Collection[int]) -> QuerySet[Claim]:
    return Claim.objects.filter(game__player__in=player_ids, game__player__is_active=True, ranked=True)


def refresh_days(player_id: int, dates: Collection[date]) -> None:
    before = ledger.wins([player_id], dates)
    after = wins_from(_ranked([player_id]).filter(game__contest__daily__date__in=dates))
    ledger.replace_days(before, after)
    announce(before, after)


def announce(before: Iterable[Win], after: Iterable[Win]) -> None:
    for changed in {topic(win.variant, win.date) for win in set(before) ^ set(after)}:
        hub.publish(Changed(changed))
