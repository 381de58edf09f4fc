"""What a bot's author imports. docs/bots.md is the manual. Neither Django nor Numba is loaded."""

from games.engine import VARIANTS
from games.engine.errors import RefusedError

from .client import Client
from .connection import UnreachableError
from .game import Game
from .local import LocalGame
from .online import OnlineGame
from .solver import BlindSolver

__all__ = ["VARIANTS", "BlindSolver", "Client", "Game", "LocalGame", "OnlineGame", "RefusedError", "UnreachableError"]
