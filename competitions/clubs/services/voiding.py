"""Games that do not count in their club: those that an organiser voided, and those of a member who went mid-deal."""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from common.problems import Problem
from competitions.clubs.models import Member, VoidGame
from games.models import Game
from live import notices
from players.models import Player

from . import access, results


def decide(club_id: UUID, day: str, variant: str, member_id: int, *, player: Player, void: bool, now: datetime) -> None:
    """As an organiser, void a member's result on one deal, or let it count again. The member is told."""
    with access.locked(club_id) as club:
        access.organiser(club_id, player.pk)
        deal = results.find_deal(club, day, variant, now)
        member = club.members.filter(pk=member_id).first()
        games = Game.objects.filter(contest=deal.pk, player=member.player_id if member else 0)
        if member is None or not games.exists():
            raise Problem("not_found", "That member has not played this deal.")
        if void:
            changed = games.exclude(club_void__by_organiser=True).exists()
            VoidGame.objects.filter(game__in=games).update(by_organiser=True)
            _void(games, by_organiser=True)
        else:
            changed = bool(VoidGame.objects.filter(game__in=games, by_organiser=True).delete()[0])
            if not member.is_member:
                stop_counting(member, now)
        results.forget([club], member.player_id, pk=deal.pk)
        if changed and member.is_member:
            news = f"An organiser of {club.name} {'voided' if void else 'restored'} your result of {deal.date.day} "
            notices.send(member.player_id, f"{news}{deal.date:%B}.", f"{club.link}/days/{deal.date}/{variant}")


def stop_counting(member: Member, now: datetime) -> None:
    _void(_open_games(member, now), by_organiser=False)


def count_again(member: Member, now: datetime) -> None:
    VoidGame.objects.filter(game__in=_open_games(member, now), by_organiser=False).delete()


def check_new_game(game: Game, club_id: UUID) -> None:
    """A member who was removed just as they started a game must not be left with one that counts."""
    with access.locked(club_id):
        if not access.is_member(club_id, game.player_id):
            _void(Game.objects.filter(pk=game.pk), by_organiser=False)


def _open_games(member: Member, now: datetime) -> QuerySet[Game]:
    in_club = Game.objects.filter(player=member.player_id, contest__club_deal__club=member.club_id)
    return in_club.filter(contest__closes_at__gt=now)


def _void(games: QuerySet[Game], *, by_organiser: bool) -> None:
    counting = games.filter(club_void=None).values_list("pk", "contest")
    VoidGame.objects.bulk_create(
        VoidGame(game_id=game_id, deal_id=contest_id, by_organiser=by_organiser) for game_id, contest_id in counting
    )
