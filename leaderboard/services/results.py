"""Storing results and standings, and keeping them right as claims and voids change.

Whatever changes a player's results first locks the player's row, so changes to one player take turns.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import chain
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from dailies.models import KIND, Daily
from games.models import Claim
from games.services.claims import record_ranks
from leaderboard.models import Result, Standing, Void
from live import hub
from live.events import Changed
from players.models import Player
from players.services import lock_player

from . import boards, scoring
from .entries import Entry

STANDINGS_TOPIC = "standings"


def topic(variant: str, day: date) -> str:
    return f"board.{variant}.{day}"


def enter(claims: Sequence[Claim]) -> None:
    """Rank a batch of claims that is being verified. They share their contest, and their players are locked."""
    game = claims[0].game
    if game.contest is None or game.contest.kind != KIND:
        return
    game.contest.deal = game.deal  # Saves loading it again.
    daily, entries = game.contest.daily, []
    fewest_in_pool: dict[bool, dict[Claim, int]] = defaultdict(dict)
    for claim, entry in zip(claims, Entry.of_all([claim.game.player for claim in claims], [daily]), strict=True):
        if win := next((win for win in entry.in_time if win == claim), None):
            win.ranked = not entry.player.is_guest
            fewest = min(other.moves for other in entry.verified if other.ranked or other is win)
            fewest_in_pool[entry.player.is_bot][win] = fewest
            if win.ranked:
                entries.append(entry)
    # Results are stored first, so that each rank allows for the others of the batch.
    _store(entries)
    for bots, wins in fewest_in_pool.items():
        ranks = boards.ranking(daily, bots=bots).ranks_of(wins.values())
        for win, moves in wins.items():
            win.rank = ranks[moves]
        record_ranks(list(wins))


def refresh(*, player_id: int, daily: Daily) -> None:
    """Work out a player's result on a daily again, for example after one of their claims was held or released."""
    with transaction.atomic():
        if player := lock_player(player_id):
            update(player, [daily])


def void(*, player_id: int, daily: Daily, reason: str = "") -> None:
    with transaction.atomic():
        lock_player(player_id)
        Void.objects.get_or_create(player_id=player_id, daily=daily, defaults={"reason": reason})
        refresh(player_id=player_id, daily=daily)


def restore(ruling: Void) -> None:
    """Lift a void. Wins verified while it stood were never ranked, and stay so."""
    with transaction.atomic():
        lock_player(ruling.player_id)
        Void.objects.filter(pk=ruling.pk).delete()
        refresh(player_id=ruling.player_id, daily=ruling.daily)


def dailies_of(player: Player) -> QuerySet[Daily]:
    """The dailies that a player has opened. Finding a few of them does not read the player's whole history."""
    return Daily.objects.filter(Exists(player.games.filter(contest=OuterRef("pk")))).select_related("contest__deal")


def unranked(player: Player, dailies: Q) -> list[Entry]:
    """The player's entries that are kept off the boards, among the dailies that a condition selects, newest first."""
    entries = Entry.of_each(player, dailies_of(player).filter(dailies).order_by("-date", "variant"))
    return [entry for entry in entries if entry.status not in ("ranked", "none")]


def update(player: Player, dailies: Collection[Daily]) -> None:
    """Work out a locked player's results on these dailies again."""
    _store(Entry.of_each(player, dailies))


def rebuild(player: Player) -> Counter[str]:
    """Work out all of a locked player's results and standings afresh. Returns how many of each were wrong."""
    # `dailies_of` would try every daily, for each player in turn.
    opened = Daily.objects.filter(pk__in=player.games.values("contest")).select_related("contest__deal")
    wanted = _ranked(Entry.of_each(player, opened))
    return Counter(
        results=len(_replace(Result, player.results.all(), wanted)),
        standings=len(_replace(Standing, player.standings.all(), standings_from(player, scoring.totals(wanted)))),
    )


def announce(results: Iterable[Result]) -> None:
    """Tell the open pages of these results' boards, and of the standings, to read again."""
    for changed in {STANDINGS_TOPIC, *(topic(result.variant, result.date) for result in results)}:
        hub.publish(Changed(changed))


def _ranked(entries: list[Entry]) -> list[Result]:
    return [entry.result() for entry in entries if entry.status == "ranked"]


def _store(entries: list[Entry]) -> None:
    """Standings move by the difference that these days make, so the cost does not grow with a player's history."""
    players = {entry.player.pk: entry.player for entry in entries}
    redone = {(entry.player.pk, entry.daily.pk) for entry in entries}
    before = list(Result.objects.filter(player__in=players, date__in={entry.daily.date for entry in entries}))
    after = [result for result in before if (result.player_id, result.daily_id) not in redone] + _ranked(entries)
    if not (changed := _replace(Result, before, after)):
        return
    announce(changed)
    old, totals = (
        {pk: scoring.totals(result for result in results if result.player_id == pk) for pk in players}
        for results in (before, after)
    )
    scopes, periods = map(set, zip(*chain(*old.values(), *totals.values()), strict=True))
    stored = list(Standing.objects.filter(player__in=players, scope__in=scopes, period__in=periods))
    for standing in stored:
        pk, key = standing.player_id, (standing.scope, standing.period)
        totals[pk][key].update({field: getattr(standing, field) - old[pk][key][field] for field in Standing.SUMS})
    _replace(Standing, stored, [row for pk, player in players.items() for row in standings_from(player, totals[pk])])


def standings_from(player: Player, totals: scoring.Totals) -> list[Standing]:
    return [
        Standing(player_id=player.pk, scope=scope, period=period, pool=int(player.is_bot), **sums)
        for (scope, period), sums in totals.items()
        if sums["wins"] > 0
    ]


def _replace(model: Any, stored: Iterable[Any], wanted: Iterable[Any]) -> list[Any]:
    """Make the stored rows into the wanted ones, writing only those that differ. Returns those."""
    fields = [field.attname for field in model._meta.concrete_fields if field.attname not in ("id", *model.KEY)]
    key, values = attrgetter(*model.KEY), attrgetter(*fields)
    left = {key(row): row for row in stored}
    changed = [row for row in wanted if (old := left.pop(key(row), None)) is None or values(old) != values(row)]
    if changed:
        model.objects.bulk_create(changed, update_conflicts=True, unique_fields=model.KEY, update_fields=fields)
    if left:
        model.objects.filter(pk__in=[row.pk for row in left.values()]).delete()
    return [*changed, *left.values()]
