"""How actions change a game, and when they are refused. The server and a game at home both play by this module."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Literal, NamedTuple, Self

from .errors import IllegalMoveError, MalformedError, RefusedError
from .moves import check
from .notation import parse_move
from .play import play_unchecked
from .position import Position
from .transcript import MOST_MOVES
from .variants import Variant
from .visibility import Unseen, still_unseen

UNDO, RESTART = "undo", "restart"
MOST_ACTIONS = 20_000
MOST_IN_A_BATCH = 1_000
FIRST_LIMIT = min(MOST_ACTIONS, MOST_MOVES)
"""No limit can refuse a move in a game that has taken fewer actions than this."""
RESIGNED = "You have resigned this game."

type Status = Literal["playing", "won", "stuck", "resigned"]

_GOING_BACK = frozenset((UNDO, RESTART))


class State(NamedTuple):
    version: int
    position: Position
    unseen: Unseen
    moves: int = 0
    last_move: str = ""
    before: int = 0
    """The version whose state has the line without its last move, which makes an undo one look-up."""
    dead_end: bool = False
    """A search has found that no moves lead to progress from here, or from earlier in the line."""

    @classmethod
    def dealt(cls, position: Position) -> Self:
        return cls(0, position, still_unseen(position))

    def encode(self) -> str:
        unseen = " ".join(map(str, self.unseen))
        text = f"{self.moves};{self.last_move};{self.before};{unseen};{self.position.encode()}"
        return f"{text};dead" if self.dead_end else text

    @classmethod
    def decode(cls, version: int, text: str) -> Self:
        moves, last_move, before, unseen, position, *dead = text.split(";")
        counts = tuple(map(int, unseen.split()))
        return cls(version, Position.decode(position), counts, int(moves), last_move, int(before), bool(dead))


def read_actions(actions: Sequence[str]) -> list[str]:
    """A batch as it is stored, where a move has only one spelling. Raises `RefusedError`."""
    if len(actions) > MOST_IN_A_BATCH:
        raise RefusedError("too_large", f"A batch holds at most {MOST_IN_A_BATCH:,} actions.")
    batch: list[str] = []
    try:
        for action in actions:
            batch.append(action if action in _GOING_BACK else _spelled(action))
    except MalformedError as error:
        raise RefusedError("malformed", f"{error}.", action_index=len(batch)) from None
    return batch


@lru_cache(maxsize=8192)
def _spelled(move: str) -> str:
    return str(parse_move(move))


def advance(variant: Variant, state: State, action: str, state_at: Callable[[int], State]) -> State:
    """The state after one more action. Going back forgets no card that was seen."""
    if action not in _GOING_BACK:
        check(variant, state.position, parse_move(action))
        return advance_unchecked(variant, state, action)
    if action == UNDO and not state.moves:
        raise IllegalMoveError("There is no move to undo")
    return state_at(state.before if action == UNDO else 0)._replace(version=state.version + 1, unseen=state.unseen)


def advance_unchecked(variant: Variant, state: State, move: str) -> State:
    """`advance`, for a move that was listed as legal in this state."""
    version, position, unseen, moves, _, _, dead_end = state
    after = play_unchecked(variant, position, parse_move(move))
    # Most moves can show nothing, and asking that is quicker than counting again.
    if after.hidden is not position.hidden or len(after.stock) < unseen[-1]:
        unseen = still_unseen(after, unseen)
    # Takes half the time of calling the class.
    return tuple.__new__(State, (version + 1, after, unseen, moves + 1, move, version, dead_end))


def advance_all(
    variant: Variant,
    start: State,
    actions: Sequence[str],
    state_at: Callable[[int], State],
    *,
    allows_undo: bool = True,
    is_secret: bool = False,
) -> list[State]:
    """The state after each action of a batch that `read_actions` gave. Raises `RefusedError` unless all are allowed.

    `state_at` gives the states up to `start`. `is_secret` is for a deal whose contest is open.
    """
    if start.version + len(actions) > MOST_ACTIONS:
        raise RefusedError("too_large", f"A game takes at most {MOST_ACTIONS:,} actions.")
    states: list[State] = []
    state = previous = start
    for action in actions:
        if not allows_undo and action in _GOING_BACK:
            detail = "This game is played without undo or restart."
            raise RefusedError("illegal_move", detail, action_index=len(states))
        # A failed batch is not recorded, so a player could otherwise try out moves to learn a hidden card for free.
        if is_secret and state.unseen != previous.unseen:
            detail = f"{actions[len(states) - 1]} turns a card that you have not seen, so the batch must end there."
            raise RefusedError("unseen_card", detail, action_index=len(states) - 1)
        try:
            earlier = partial(_state_among, states, state_at) if states else state_at
            previous, state = state, advance(variant, state, action, earlier)
        except IllegalMoveError as error:
            raise RefusedError("illegal_move", f"{error}.", action_index=len(states)) from None
        if state.moves > MOST_MOVES:
            raise RefusedError("too_large", f"A line holds at most {MOST_MOVES:,} moves. Undo some, or restart.")
        states.append(state)
    return states


def _state_among(batch: list[State], state_at: Callable[[int], State], version: int) -> State:
    offset = version - batch[0].version
    return batch[offset] if offset >= 0 else state_at(version)


def status_of(state: State, *, resigned: bool, is_stuck: Callable[[], bool | None]) -> Status:
    """`is_stuck` searches, so it is asked only if the answer depends on it."""
    if resigned:
        return "resigned"
    if state.position.won:
        return "won"
    return "stuck" if state.version >= MOST_ACTIONS or state.dead_end or is_stuck() else "playing"
