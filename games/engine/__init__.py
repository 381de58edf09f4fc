"""The rules of every variant, on the standard library alone."""

from .advice import finish, safe_moves
from .cards import Card
from .deal import SEED, deal
from .errors import IllegalMoveError, MalformedError
from .moves import legal_moves
from .notation import DRAW, Move, parse_move
from .play import Replay, play, play_unchecked, replay
from .position import Position
from .stuck import QUICK_STUCK_SEARCH, THOROUGH_STUCK_SEARCH, is_stuck
from .variants import VARIANTS, Variant
from .visibility import Unseen, VisiblePosition, still_unseen, visible

__all__ = [
    "DRAW",
    "QUICK_STUCK_SEARCH",
    "SEED",
    "THOROUGH_STUCK_SEARCH",
    "VARIANTS",
    "Card",
    "IllegalMoveError",
    "MalformedError",
    "Move",
    "Position",
    "Replay",
    "Unseen",
    "Variant",
    "VisiblePosition",
    "deal",
    "finish",
    "is_stuck",
    "legal_moves",
    "parse_move",
    "play",
    "play_unchecked",
    "replay",
    "safe_moves",
    "still_unseen",
    "visible",
]
