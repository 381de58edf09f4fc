"""Proves a position lost by losing an easier game, in which a move that is once possible stays possible.

In the easier game a support that has been bare stays bare, so it serves every card that wants it, and the stock's cards
are at hand from the start. Three sets grow until none can:

- A support is *bared* once the card that now lies on it has left. That also turns it face up.
- A card is *lifted* once it is face up and a support that takes it is bared. If that support now lies above it in its
  own column, some card between the two, the support included, must have been lifted first: nothing else can part them.
- A card is *up* once it is bared and the card before it is up. Where runs leave, a suit is up once its Ace is
  bared and each card is face up and either lies on the next or has been lifted.

By induction on a real line, whatever it bares, lifts or sends up is in these sets. So if a card is missing from the
last, no line wins.
"""

from ..bits import lowest
from ..card_sets import Words
from ..jit import kernel
from .board import BASE, EXPOSED, HIDDEN, PILE, STOCK, UP, joined
from .rules import ACES, CARDS, KINGS, RUNS_LEAVE, TAKES


@kernel
def is_deadlocked(rules: Words, board: Words) -> bool:
    cards, kings, aces = rules[CARDS], rules[KINGS], rules[ACES]
    in_runs = joined(rules, board) | kings if rules[RUNS_LEAVE] else 0
    fresh = board[EXPOSED] | board[STOCK]
    gone = up = board[UP]
    bared = wanted = overhead = 0
    while True:
        bared |= fresh
        face_up = ~board[HIDDEN] | bared
        while fresh:
            support = lowest(fresh)
            fresh &= fresh - 1
            takes, pile = rules[TAKES + support], board[PILE + support]
            wanted |= takes & ~pile
            overhead |= (takes & pile != 0) << support

        lifted = wanted & face_up
        supports = overhead
        while supports:
            support = lowest(supports)
            supports &= supports - 1
            pile = board[PILE + support]
            trapped = rules[TAKES + support] & pile & ~wanted
            overhead ^= (trapped == 0) << support
            while trapped:
                card = lowest(trapped)
                trapped &= trapped - 1
                wanted |= (pile & ~board[PILE + card] & lifted != 0) << card
        freed = wanted & face_up & ~lifted
        lifted |= freed

        # Adding an Ace's bit to a suit's bits carries through its ready cards, and stops at the first other.
        if rules[RUNS_LEAVE]:
            ready = (in_runs | lifted) & face_up & (bared | ~aces) & cards | up
            whole = (ready & ~kings) + aces & kings & ready
            up = whole | whole - (whole >> lowest(kings))
        else:
            ready = bared & cards | up
            up = ((ready & ~kings) + aces ^ ready & ~kings) & ready
        if up == cards:
            return False

        leaving = (lifted | up) & ~gone
        if not leaving and not freed:
            return True
        gone |= leaving
        while leaving:
            fresh |= board[BASE + lowest(leaving)]
            leaving &= leaving - 1
        fresh &= ~bared
