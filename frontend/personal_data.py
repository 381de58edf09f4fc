"""All that the site holds about one player, as JSON Lines. It is here because it draws on every app."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from common.api import show
from common.downloads import in_chunks
from competitions.challenges.api.serializers import ChallengeSummarySerializer
from competitions.challenges.services import reading as challenges
from competitions.clubs.services import accounts as club_accounts
from competitions.ladder.services import exports as ladder_exports
from competitions.races.api.serializers import summaries
from competitions.races.services import reading
from competitions.tournaments.services import exports as tournament_exports
from games.services import exports
from leaderboard.fair_play.services import keeping
from leaderboard.serializers import ProfileSerializer
from leaderboard.services import profiles
from live import notices
from live.api.serializers import NoticeSerializer
from players import preferences, tokens
from players.models import Player


def lines(player: Player, now: datetime) -> Iterator[str]:
    """An `account`, the records of each competition, then each `game`. A line's only key says which it is."""
    owned = tokens.of_player(player.pk).reverse().values("token_key", "created", "name", "read_only", "expiry")
    profile = show(ProfileSerializer, profiles.Profile(player, now=now))
    private = {"last_sign_in": player.last_login, "tokens": list(owned), "settings": preferences.of(player)}
    yield _line(account=profile | private)
    yield "".join(_line(notice=show(NoticeSerializer, notice)) for notice in notices.of_player(player.pk))
    for chunk in in_chunks(reading.races_of(player.pk)):
        yield "".join(_line(race=race) for race in summaries(chunk, player.pk, now))
    for challenge in challenges.of_player(player.pk):
        yield _line(challenge=show(ChallengeSummarySerializer, challenge))
    for record in ladder_exports.records(player):
        yield _line(**record)
    yield "".join(_line(**record) for record in keeping.records(player, now))
    yield "".join(_line(club=club) for club in club_accounts.records(player))
    for record in tournament_exports.records(player):
        yield _line(**record)
    for games in exports.games(player, now):
        yield "".join(f'{{"game": {game}}}\n' for game in games.splitlines())


def _line(**record: Any) -> str:
    return json.dumps(record, cls=DjangoJSONEncoder) + "\n"
