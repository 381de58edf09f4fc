"""Proves a position lost by losing an easier game, in which nothing that was ever possible stops being possible.

In the easier game a spot that has been bare stays bare, so it serves every card that wants it, and the stock's cards
are at hand from the start. Three sets grow until none can:

- A spot is *bared* once the card that now lies on it has left. That also turns it face up.
- A card is *lifted* once it is face up and a spot that takes it is bared. If that spot now lies above it in its own
  column, some card between the two, the spot included, must have been lifted first: nothing else can part them.
- A card is *home* once it is bared and the card before it is home. Where runs leave, a suit is home once its Ace is
  bared and each card is face up and either lies on the next or has been lifted.

By induction on a real line, whatever it bares, lifts or sends home is in these sets. So if a card is missing from the
last, no line wins.
"""

from ..bits import lowest
from ..jit import kernel
from ..spots import Words
from .board import BASE, EXPOSED, HIDDEN, HOME, PILE, STOCK, joined
from .rules import ACES, CARDS, KINGS, RUNS_LEAVE, TAKES


@kernel
def is_deadlocked(rules: Words, board: Words) -> bool:
    cards, kings, aces = rules[CARDS], rules[KINGS], rules[ACES]
    in_runs = joined(rules, board) | kings if rules[RUNS_LEAVE] else 0
    fresh = board[EXPOSED] | board[STOCK]
    gone = home = board[HOME]
    bared = wanted = overhead = 0
    while True:
        bared |= fresh
        face_up = ~board[HIDDEN] | bared
        while fresh:
            spot = lowest(fresh)
            fresh &= fresh - 1
            takes, pile = rules[TAKES + spot], board[PILE + spot]
            wanted |= takes & ~pile
            overhead |= (takes & pile != 0) << spot

        lifted = wanted & face_up
        spots = overhead
        while spots:
            spot = lowest(spots)
            spots &= spots - 1
            pile = board[PILE + spot]
            trapped = rules[TAKES + spot] & pile & ~wanted
            overhead ^= (trapped == 0) << spot
            while trapped:
                card = lowest(trapped)
                trapped &= trapped - 1
                wanted |= (pile & ~board[PILE + card] & lifted != 0) << card
        freed = wanted & face_up & ~lifted
        lifted |= freed

        # Adding the Aces carries up each suit as far as its cards are ready.
        if rules[RUNS_LEAVE]:
            ready = (in_runs | lifted) & face_up & (bared | ~aces) & cards | home
            whole = (ready & ~kings) + aces & kings & ready
            home = whole | whole - (whole >> lowest(kings))
        else:
            ready = bared & cards | home
            home = ((ready & ~kings) + aces ^ ready & ~kings) & ready
        if home == cards:
            return False

        leaving = (lifted | home) & ~gone
        if not leaving and not freed:
            return True
        gone |= leaving
        while leaving:
            fresh |= board[BASE + lowest(leaving)]
            leaving &= leaving - 1
        fresh &= ~bared
