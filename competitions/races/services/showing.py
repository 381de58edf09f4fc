"""Races as a client may see them. Until a race has finished, nothing here names its seed, a card or a move."""

from datetime import datetime
from typing import Any

from django.conf import settings

from common.problems import Problem
from competitions.races.models import Entrant, Race, Ticket
from games.engine import VARIANTS

from . import lobbies, progress
from .locking import seat_of
from .progress import Progress
from .reading import Reading

ENTRANT_KINDS = ("account", "bot", "guest", "pacer", "deleted")
ENTRANT_STATUSES = ("waiting", "playing", "verifying", "won", "resigned", "unfinished")
TICKET_STATUSES = ("searching", "matched")


def moment(time: datetime | None) -> str | None:
    return time.isoformat().replace("+00:00", "Z") if time else None


def race(reading: Reading, viewer_id: int | None, now: datetime) -> dict[str, Any]:
    race, entrants = reading.race, reading.entrants
    own, maker = seat_of(entrants, viewer_id), lobbies.maker(entrants)
    begun = race.starts_at is not None and now >= race.starts_at
    following: Race | None = getattr(race, "rematch", None)
    return _basics(race, own, now) | {
        "now": moment(now),
        "dealing": race.dealing,
        "maker": maker.seat if maker and not race.quick else None,
        "may_start": bool(own and not race.called and lobbies.may_start(entrants, own, now)),
        "game": str(own.game_id) if own and own.game_id and begun else None,
        # Its id is all that joining takes, so spectators learn it only once it is closed to them.
        "rematch": str(following.pk) if following and (own or following.called) else None,
        "previous": race.previous_id and str(race.previous_id),
        "cards": len(VARIANTS[race.variant].pack.cards),
        "players": [_entrant(reading, entrant, now) for entrant in entrants],
    }


def summary(race: Race, viewer_id: int | None, now: datetime) -> dict[str, Any]:
    entrants = list(race.entrants.all())
    return _basics(race, seat_of(entrants, viewer_id), now) | {"players": list(map(_who, entrants))}


def replays(reading: Reading) -> dict[str, Any]:
    race = reading.race
    if not (race.settled and race.deal):
        raise Problem("deal_open", "The replays open when the race ends.")
    by_place = sorted(reading.entrants, key=lambda entrant: entrant.place or 0)
    return {
        "variant": race.variant,
        "seed": race.deal.seed,
        "par": race.deal.par,
        "par_proven": race.deal.par_proven,
        "players": [_who(entrant) | {"line": entrant.line.split() if entrant.name else None} for entrant in by_place],
    }


def ticket(ticket: Ticket, now: datetime) -> dict[str, Any]:
    waited = (now - ticket.entered_at).total_seconds()
    return {
        "variant": ticket.variant,
        "status": "matched" if ticket.race_id else "searching",
        "race": ticket.race_id and str(ticket.race_id),
        "seconds": round(waited, 3),
        "pacer_offered": ticket.race_id is None and waited >= settings.PACER_WAIT,
    }


def _basics(race: Race, own: Entrant | None, now: datetime) -> dict[str, Any]:
    return {
        "id": str(race.pk),
        "variant": race.variant,
        "status": race.status(now),
        "quick": race.quick,
        "rated": race.rated,
        "time_limit": race.time_limit,
        "created_at": moment(race.created_at),
        "starts_at": moment(race.starts_at),
        "ends_at": moment(race.ends_at),
        "seat": own and own.seat,
    }


def _who(entrant: Entrant) -> dict[str, Any]:
    player = entrant.player
    kind = "deleted" if player is None else "guest" if player.is_guest else "bot" if player.is_bot else "account"
    return {
        "seat": entrant.seat,
        "player": entrant.name,
        "kind": "pacer" if entrant.pace else kind,
        "place": entrant.place,
    }


def _entrant(reading: Reading, entrant: Entrant, now: datetime) -> dict[str, Any]:
    race, variant = reading.race, VARIANTS[reading.race.variant]
    status, reached, moved_at = _stand(reading, entrant, now)
    won_at = _won_at(race, entrant, now)
    rating = reading.ratings.get(entrant.player_id or 0)
    return _who(entrant) | {
        "place": entrant.place or (won_at and _place_so_far(reading, won_at, now)),
        "status": status,
        **reached._asdict(),
        "progress": round(reached.share(variant), 4),
        "moved_at": moment(moved_at),
        "resigned_at": moment(entrant.resigned_at),
        "seconds": won_at and round((won_at - race.after(0)).total_seconds(), 3),
        "pace": entrant.pace,
        "rating": rating and {name: rating.get(name) for name in ("rating", "provisional", "change")},
    }


def _stand(reading: Reading, entrant: Entrant, now: datetime) -> tuple[str, Progress, datetime | None]:
    """The entrant's status and progress and, while it plays, when it last acted."""
    race = reading.race
    if entrant.stopped or race.settled:
        status = "won" if entrant.won_at else "resigned" if entrant.resigned_at else "unfinished"
        return status, Progress.stored(entrant), None
    dealt = Progress.dealt(VARIANTS[race.variant])
    if race.status(now) != Race.Status.RUNNING:
        return "waiting", dealt, None
    if entrant.pace:
        return "won" if _won_at(race, entrant, now) else "playing", progress.of_pacer(race, entrant.pace, now), None
    if entrant.game_id not in reading.latest:
        return "playing", dealt, None
    state, moved_at = reading.latest[entrant.game_id]
    return "verifying" if state.position.won else "playing", Progress.of(state.position, state.moves), moved_at


def _won_at(race: Race, entrant: Entrant, now: datetime) -> datetime | None:
    if entrant.pace and race.status(now) == Race.Status.RUNNING and now >= race.after(entrant.pace):
        return race.after(entrant.pace)
    return entrant.won_at


def _place_so_far(reading: Reading, won_at: datetime, now: datetime) -> int | None:
    """A winner's place while others play on. None while a win that was received before it is being verified."""
    place = 1
    for other in reading.entrants:
        if time := _won_at(reading.race, other, now):
            place += time < won_at
            continue
        status, _, moved_at = _stand(reading, other, now)
        if status == "verifying" and moved_at and moved_at < won_at:
            return None
    return place
