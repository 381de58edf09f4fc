"""Games, claims and dailies as a client may see them."""

from datetime import datetime
from typing import Any

from games.engine import Position, Unseen, Variant, finish, is_stuck, legal_moves, safe_moves, visible
from games.models import Claim, Daily

from .snapshots import Snapshot

STATUSES = ("playing", "won", "stuck")


def moment(time: datetime | None) -> str | None:
    return time.isoformat().replace("+00:00", "Z") if time else None


def table(variant: Variant, position: Position, unseen: Unseen) -> dict[str, Any]:
    """What a player sees of a position, and may do there."""
    legal = legal_moves(variant, position)
    rest = finish(variant, position, unseen, legal)
    return {
        "status": "won" if position.won else "stuck" if is_stuck(variant, position, unseen, legal) else "playing",
        "position": visible(variant, position),
        "legal_moves": list(map(str, legal)),
        "safe_moves": list(map(str, safe_moves(variant, position, legal))),
        "finish": rest and list(map(str, rest)),
    }


def game(game: Snapshot, now: datetime) -> dict[str, Any]:
    variant, state = game.variant, game.state
    return {
        "id": str(game.id),
        "variant": variant.key,
        "mode": game.mode,
        "daily": game.daily and game.daily.isoformat(),
        "race": game.race and str(game.race),
        "seed": None if game.in_open_contest(now) else game.seed,
        "par": game.par,
        "par_proven": game.par_proven,
        "difficulty": game.difficulty or None,
        "started_at": moment(game.started_at),
        "closes_at": moment(game.closes_at),
        "assisted": game.assisted,
        "version": state.version,
        "moves": state.moves,
        "last_move": state.last_move or None,
        "claim": game.claim and {"id": str(game.claim[0]), "status": game.claim[1]},
        **table(variant, state.position, state.unseen),
    }


def claim(claim: Claim) -> dict[str, Any]:
    return {
        "id": str(claim.pk),
        "game": str(claim.game_id),
        "status": claim.status,
        "moves": claim.moves,
        "seconds": claim.seconds,
        "par": claim.game.deal.par,
        "par_proven": claim.game.deal.par_proven,
        "reason": claim.reason or None,
        "move_index": claim.move_index,
        "rank": claim.rank,
        "ranked": claim.ranked,
    }


def daily(daily: Daily, now: datetime) -> dict[str, Any]:
    deal, closed = daily.deal, now >= daily.closes_at
    return {
        "variant": daily.variant,
        "date": daily.date.isoformat(),
        "commitment": daily.commitment,
        "par": deal.par,
        "par_proven": deal.par_proven,
        "difficulty": deal.difficulty,
        "closes_at": moment(daily.closes_at),
        "seed": deal.seed if closed else None,
        "par_line": deal.line.split() if closed else None,
    }


def variant(variant: Variant) -> dict[str, Any]:
    rules = ("key", "title", "build", "lift", "gap", "stock", "draw", "cells", "runs_leave", "take_back")
    return {name: getattr(variant, name) for name in rules} | {
        "ranks": variant.pack.ranks,
        "groups": variant.pack.groups,
        "columns": list(variant.columns),
        "hidden": list(variant.hidden),
    }
