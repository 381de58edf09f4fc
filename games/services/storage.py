"""A daily bound on what one player, or one address, can add to the database. It is counted in actions."""

from common import limits

MOVES_THE_SIZE_OF_AN_ACTION = 50
ACTIONS_THE_SIZE_OF_A_GAME = 2


def spend(player_id: int, address: str, *, actions: int) -> None:
    # Each process counts for itself, which spares every move two calls to Redis.
    limits.spend("stored", player_id, shared=False, cost=actions)
    limits.spend("stored_by_address", address, shared=False, cost=actions)
