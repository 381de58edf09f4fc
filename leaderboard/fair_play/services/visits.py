"""Whether two games of a daily were opened from the same place, without keeping where that was."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from games.models import Game
from leaderboard.fair_play.models import Visit

KEPT_FOR = timedelta(days=7)


def note(game: Game, *, address: str, browser: str) -> None:
    def digest(*parts: str) -> str:
        return salted_hmac("fair play visit", repr((game.contest_id, *parts)), algorithm="sha256").hexdigest()[:32]

    Visit.objects.create(game=game, address=digest(address), browser=digest(address, browser), at=game.started_at)


def earlier_from_same_place(game: Game) -> tuple[QuerySet[Visit], QuerySet[Visit]]:
    """Other players' earlier visits: those from this game's address, and those from its kind of browser as well."""
    own = Visit.objects.filter(game=game).first()
    if own is None:
        return Visit.objects.none(), Visit.objects.none()
    earlier = Visit.objects.filter(address=own.address, at__lt=own.at).exclude(game__player=game.player_id)
    return earlier, earlier.filter(browser=own.browser)
