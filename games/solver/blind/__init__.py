"""The blind solver: it gets only what a player has seen, and gives each move a chance of winning.

    seen = Seen.after(variant, deal, ["draw", "t7-f", "undo"], promised=True)  # or Seen.from_layout(variant, text)
    chances(seen, QUICK).moves[0]                        # the best move, and its chance
    [chances(each) for each in seen_along(variant, deal, actions)]  # a review: before each action, and at the end

    Player(Strength.CASUAL, seed=7, habits=True).next_action(seen)  # a move, "undo", "restart", or None to give up
    play_blind(variant, deal, Strength.EXPERT)           # a whole game: `won`, `line` and `actions`
    win_shares(variant, deal)                            # the share of tries in which each strength wins the deal
    luck(variant, deal, actions)                         # at most 1 on average, for anyone who sees no hidden card

Every answer depends on its arguments alone, never on the clock. Importing this package imports Numba, which takes a
second. docs/solver/blind.md explains the method and has its figures.
"""

from .evidence import luck
from .judging import QUICK, THOROUGH, Chances, MoveChance, chances
from .players import Played, Player, Strength, play_blind, warm_up
from .seen import Action, Dealer, Seen, seen_along
from .trials import win_shares

__all__ = [
    "QUICK",
    "THOROUGH",
    "Action",
    "Chances",
    "Dealer",
    "MoveChance",
    "Played",
    "Player",
    "Seen",
    "Strength",
    "chances",
    "luck",
    "play_blind",
    "seen_along",
    "warm_up",
    "win_shares",
]
