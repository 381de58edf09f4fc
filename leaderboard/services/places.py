"""Where a player's win on a daily stands now, or why it has no place."""

from dataclasses import dataclass

from dailies.models import Daily
from games.models import Claim
from leaderboard.models import Void
from players.models import Player

from . import boards, ledger, ranking

STATUSES = ("ranked", "guest", "voided", "late", "none")


@dataclass(frozen=True)
class Place:
    status: str
    total: int
    rank: int | None = None
    moves: int | None = None
    points: float | None = None


def place_of(player: Player, daily: Daily) -> Place:
    board = boards.ladder(daily, bots=player.is_bot)
    total = board.total()
    if Void.objects.filter(player=player, daily=daily).exists():
        return Place("voided", total)
    for win in ledger.wins([player.pk], [daily.date]):
        if win.daily_id == daily.pk:
            return Place("ranked", total, board.rank(win.moves), win.moves, win.points / 100)
    for win in ranking.wins_from(Claim.objects.filter(game__player=player, game__contest=daily.pk)):
        if player.is_guest:
            return Place("guest", total, board.rank(win.moves), win.moves)
        # It had a rank on offer, which is given only to a guest. A win made under a void that was lifted has none.
        if Claim.objects.filter(game__player=player, game__contest=daily.pk, rank__isnull=False).exists():
            return Place("late", total, moves=win.moves)
    return Place("none", total)
