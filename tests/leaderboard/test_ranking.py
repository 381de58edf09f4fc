from django.db.models import Count
from django.db.models.functions import Length
from django.utils import timezone

from leaderboard.services import boards
from leaderboard.services.ranking import Ranking
from players.models import Player
from tests.leaderboard.support import account, win


def test_any_queryset_is_ranked_and_paged(db):
    for name in ("aa", "bbbb", "cc", "ddd", "ee", "ffff", "g", None):
        account(name)
    # The aggregate shows that grouped rows are ranked too.
    players = Player.objects.annotate(score=Length("username") - 3 + Count("games"))
    ranking = Ranking(players, "-score", "pk")

    for size in (1, 2, 4, 50):
        page = ranking.page(size=size, me=players.get(username="ee"))
        rows = page.results
        assert (page.total, page.me.rank) == (7, 4)
        while page.next:
            page = ranking.page(page.next, size)
            rows += page.results
        assert " ".join(f"{row.rank}{row}" for row in rows) == "1bbbb 1ffff 3ddd 4aa 4cc 4ee 7g"


def test_a_dailys_board_among_some_players(daily):
    players = [account(f"p{number}") for number in range(4)]
    for number, player in enumerate(players):
        win(player, daily, over=2 * number)

    def board(viewer):
        return boards.page(daily, among=players[1::2], viewer=viewer, now=timezone.now())

    page = board(players[3])
    assert [(row.rank, row.player.name) for row in page["results"]] == [(1, "p1"), (2, "p3")]
    assert (page["total"], page["me"].rank) == (2, 2)
    assert board(players[0])["me"] is None
