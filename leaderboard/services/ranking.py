"""Putting wins on the boards, and keeping them right as claims and voids change.

Whatever changes a player's results first locks the player's row, so changes to one player take turns.
"""

from collections.abc import Collection, Iterable
from datetime import UTC, date

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from common import sql
from games.models import Claim, Daily, Game
from leaderboard.models import Void
from live import hub
from live.events import Changed
from players.models import Player

from . import ledger, scoring, tables
from .ladders import Ladder
from .scoring import BOARDS, Evidence, Win

_OWNER = """
    SELECT id, username, is_bot, is_active FROM players_player
    WHERE id = (SELECT player_id FROM games_game WHERE id = %s)
"""
_FIRST_GAME = """
    SELECT id = %s, started_at,
           EXISTS (SELECT 1 FROM leaderboard_void v WHERE v.player_id = g.player_id AND v.daily_id = g.daily_id)
    FROM games_game g WHERE player_id = %s AND daily_id = %s AND NOT second
"""


def topic(variant: str, day: date) -> str:
    return f"board.{variant}.{day}"


def enter(claim: Claim) -> None:
    """Rank a claim that is being verified. `claim.ranked` is the lasting record that it came in time, under a name."""
    game, daily = claim.game, claim.game.daily
    if daily is None or claim.received_at >= daily.closes_at:
        return
    # The game as loaded may be out of date: its guest may since have taken a name, or signed in while we waited for
    # the lock, in which case that row is gone and the second look finds the account.
    locking = _OWNER + tables.row_lock()
    owner = sql.run(locking, [game.pk]) or sql.run(locking, [game.pk])
    first_game = owner and sql.run(_FIRST_GAME, [game.pk, owner[0], daily.pk])
    if not (owner and first_game):
        return
    player_id, name, is_bot, is_active = owner
    is_first, first_sight, voided = first_game
    if voided:
        return
    win = Evidence(
        *(player_id, is_bot, daily.pk, daily.date, daily.variant, game.deal.par or claim.moves),
        *(claim.pk.hex, claim.moves, first_sight.replace(tzinfo=UTC), claim.received_at),
        *(is_first and claim.timed, is_first and claim.is_clean),
    ).win()
    claim.ranked = name is not None
    if claim.ranked and is_active:
        day = ledger.wins([player_id], [daily.date])
        held = next((other for other in day if other.daily_id == daily.pk), None)
        win = scoring.combine(held, win)
        ledger.replace_days(day, [*(other for other in day if other is not held), win])
        announce([held] if held else [], [win])
    claim.rank = Ladder(BOARDS["moves"], (daily.pk, win.pool)).rank(win.moves)


def wins_from(claims: QuerySet[Claim]) -> list[Win]:
    """The results that these claims earn."""
    first_game = Game.objects.filter(player=OuterRef("game__player"), daily=OuterRef("game__daily"), second=False)
    rows = in_time(claims).values_list(
        *("game__player", "game__player__is_bot", "game__daily", "game__daily__date", "game__daily__variant"),
        *("game__deal__par", "pk", "moves", Subquery(first_game.values("started_at")), "received_at"),
        *("timed", "is_clean", "game__second"),
    )
    wins: dict[tuple[int, int], Win] = {}
    for player, bot, daily, day, variant, par, claim, moves, sight, received, timed, clean, second in rows:
        win = Evidence(
            *(player, bot, daily, day, variant, par or moves, claim.hex, moves, sight, received),
            *(timed and not second, clean and not second),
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
    voided = Void.objects.filter(player=OuterRef("game__player"), daily=OuterRef("game__daily"))
    return claims.filter(
        ~Exists(voided), status=Claim.Status.VERIFIED, game__daily__isnull=False, received_at__lt=F("game__closes_at")
    )


def _ranked(player_ids: Collection[int]) -> QuerySet[Claim]:
    return Claim.objects.filter(game__player__in=player_ids, game__player__is_active=True, ranked=True)


def refresh_days(player_id: int, dates: Collection[date]) -> None:
    before = ledger.wins([player_id], dates)
    after = wins_from(_ranked([player_id]).filter(game__daily__date__in=dates))
    ledger.replace_days(before, after)
    announce(before, after)


def announce(before: Iterable[Win], after: Iterable[Win]) -> None:
    for changed in {topic(win.variant, win.date) for win in set(before) ^ set(after)}:
        hub.publish(Changed(changed))
