"""Downloads, made a chunk at a time. Each chunk is found by key, so no cursor stays open between two."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from io import StringIO
from typing import Any

from django.db.models import Q

from common.api import show
from dailies.models import Daily
from dailies.serializers import DailySerializer
from games.models import Action, Claim, Game
from games.serializers import ActionSerializer, ClaimSerializer, StoredGameSerializer
from players.models import Player

from . import boards, replays
from .ladders import Ladder

ROWS_A_CHUNK = 200
GAMES_A_CHUNK = 10
# What a spreadsheet would read as a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(r"[\W\d]|(true|false)\Z|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-.]?\d", re.I)


def games(player: Player, now: datetime) -> Iterator[str]:
    """A player's own games with their actions and claims, oldest first."""
    every = player.games.filter(started_at__lte=now).select_related("deal", "contest").order_by("started_at", "pk")
    chunk = list(every[:GAMES_A_CHUNK])
    while chunk:
        yield _json_lines(_games(chunk, now))
        last = chunk[-1]
        later = every.filter(Q(started_at__gt=last.started_at) | Q(pk__gt=last.pk), started_at__gte=last.started_at)
        chunk = list(later[:GAMES_A_CHUNK])


def closed_daily(daily: Daily, now: datetime) -> Iterator[str]:
    """The daily, then each result with its lines. An open daily is refused here, before the answer begins."""
    replays.require_closed(daily, now)

    def chunks() -> Iterator[str]:
        yield _json_lines([show(DailySerializer, daily)])
        cursor: str | None = ""
        while cursor is not None:
            page = replays.page(daily, cursor=cursor, size=ROWS_A_CHUNK, now=now)
            yield _json_lines(page["results"])
            cursor = page["next"]

    return chunks()


def board(ladder: Ladder) -> Iterator[str]:
    # Without the byte-order mark, Excel garbles names that are not ASCII.
    yield "\ufeffrank,player,moves,seconds\r\n"
    cursor: str | None = ""
    while cursor is not None:
        rungs, cursor = ladder.page(cursor, ROWS_A_CHUNK)
        text = StringIO()
        csv.writer(text).writerows((boards.row(rung) | {"player": _as_text(rung.name)}).values() for rung in rungs)
        yield text.getvalue()


def _as_text(name: str) -> str:
    """No name has an apostrophe, so a program can always strip this one."""
    return f"'{name}" if _NOT_TEXT.match(name) else name


def _json_lines(rows: Iterable[dict[str, Any]]) -> str:
    return "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)


def _games(chunk: list[Game], now: datetime) -> Iterator[dict[str, Any]]:
    by_id = {game.pk: game for game in chunk}
    actions, claims = defaultdict(list), defaultdict(list)
    history = Action.objects.filter(game__in=by_id).order_by("game_id", "version")
    for action in history.values("game_id", "version", "action", "at"):
        actions[action["game_id"]].append(show(ActionSerializer, action))
    for claim in Claim.objects.filter(game__in=by_id).order_by("received_at", "version"):
        claim.game = by_id[claim.game_id]
        claims[claim.game_id].append(show(ClaimSerializer, claim) | {"line": claim.line.split()})
    for game in chunk:
        seed = None if game.in_open_contest(now) else game.deal.seed
        yield show(StoredGameSerializer, game) | {"seed": seed, "actions": actions[game.pk], "claims": claims[game.pk]}
