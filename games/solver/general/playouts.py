"""Games played by a sensible but fallible player, who looks one move ahead and at no face-down card."""

from typing import Any

import numpy as np

from ..bits import as_bool, as_int, mix
from ..jit import inlined, kernel
from .board import BOARD, BUILT, CARRIED, DRAW_MOVE, FIRST_CELL, FIRST_FOUNDATION, NO_CARD, STOCK, WASTE, Board, Rules
from .moves import MOST_MOVES, add_draw, add_moves, cards_left, foundation_for, parts_of, play, safe_move

# How much the player likes what a move does. A draw is worth 0. Each gets up to _WHIM more at random, and in two games
# out of three twice or three times that, so that deals which a careful player always wins can still be told apart.
_TURNS, _TURNS_DEEP, _EMPTIES, _FILLS, _UP, _CELL = 70, 3, 45, 35, 30, 50
_CARRIED, _BUILT, _FROM_WASTE, _NEARER, _WHIM = 55, 25, 10, 60, 32
_FUSS = 16
"""Taken off each move onto a card, so that one which gains nothing seldom beats a draw."""
_PATIENCE = 120
"""Moves without progress before the player gives up."""
MEMORY = 4096
"""Room for the positions that the player remembers."""


def play_out(rules: Rules, board: Board, *, moves: int) -> Any:
    """Play games until this many moves are made. Each gives a row: its least `disorder` (0 for a win), its moves."""
    games = np.empty((moves // 8 + 1, 2), np.int64)
    scratch = np.empty(1, BOARD), np.empty(MOST_MOVES, np.int64), np.zeros(MEMORY, np.int64)
    return games[: _play_games(rules, board, moves, games, *scratch)]


@kernel
def disorder(rules: Rules, board: Board) -> int:
    """The cards that are face down, outside the columns or not seen to be in place, plus one until the game is won."""
    count = int(cards_left(rules, board) > 0)
    for pile in range(STOCK + 1):
        card, face_down = NO_CARD if FIRST_FOUNDATION <= pile < WASTE else board.top[pile], False
        while card:
            base = board.under[card]
            if pile >= FIRST_CELL:
                count += 1
            else:
                face_down |= base != NO_CARD and base == board.face_down[pile]
                in_place = rules.fit[base, card] == CARRIED if base else rules.rank[card] == rules.ranks
                count += face_down or not in_place
            card = base
    return count


@inlined
def _is_wanted(rules: Rules, board: Board, card: int, showing: int) -> bool:
    """Whether a face-up card, once uncovered, could go up or take a card that is waiting to move."""
    return (not rules.runs_leave and foundation_for(rules, board, card) != 0) or rules.takes[card] & showing != 0


@inlined
def _waiting(rules: Rules, board: Board) -> int:
    """The face-up cards that could be lifted and would be better off elsewhere."""
    cards = rules.bit[board.top[WASTE]]
    for cell in range(FIRST_CELL, FIRST_CELL + rules.cells):
        cards |= rules.bit[board.top[cell]]
    for column in range(rules.columns):
        card = board.top[column]
        while card != board.face_down[column]:
            base = board.under[card]
            if base == board.face_down[column] or rules.fit[base, card] != CARRIED:
                cards |= rules.bit[card]
                if not rules.lifts_any:
                    break
            card = base
    return cards


@inlined
def _appeal(rules: Rules, board: Board, move: int, waiting: int) -> int:
    source, target, card = parts_of(move)
    appeal = 0
    if source < FIRST_CELL:
        base, face_down = board.under[card], board.face_down[source]
        if not base:
            appeal += _EMPTIES
        elif base == face_down:
            appeal += _TURNS
            while base:
                appeal, base = appeal + _TURNS_DEEP, board.under[base]
        else:
            fit = rules.fit[base, card]
            if target < FIRST_FOUNDATION:
                appeal -= _CARRIED * (fit == CARRIED) + _BUILT * (fit == BUILT)
            # Digging pays the more, the nearer a card that is wanted.
            others, groups = waiting & ~rules.bit[card], 1
            while base != face_down and groups < 5:
                if _is_wanted(rules, board, base, others if groups == 1 else 0):
                    appeal += _NEARER // groups
                    break
                groups += 1
                base = board.under[base]
    elif source < FIRST_FOUNDATION:
        appeal += _CELL // 2
    elif source == WASTE:
        appeal += _FROM_WASTE + _FILLS * (target < FIRST_CELL and not board.top[target])
    else:
        appeal -= 2 * _CARRIED

    if target >= FIRST_FOUNDATION:
        return appeal + _UP
    if target >= FIRST_CELL:
        return appeal - _CELL
    if not board.top[target]:
        return appeal - (_FILLS if rules.rank[card] < rules.ranks else 0) - _EMPTIES * (not board.under[card]) // 2
    fit = rules.fit[board.top[target], card]
    return appeal + _CARRIED * (fit == CARRIED) + _BUILT * (fit == BUILT) - _FUSS


@inlined
def _link(rules: Rules, card: int, base: int, pile: int) -> int:
    """A word for where a card lies. Summed over the moves made, these show that a position has been met before."""
    place = rules.card_key[base] if pile < FIRST_CELL else mix(1 + (pile >= FIRST_FOUNDATION) + (pile >= WASTE))
    return (rules.card_key[card] | 1) * place


@inlined
def _key_after(rules: Rules, board: Board, key: int, move: int) -> int:
    if move == DRAW_MOVE:
        # Going through the stock changes nothing that the player would remember, but a deal does.
        return key + rules.deals
    source, target, card = parts_of(move)
    return key + _link(rules, card, board.top[target], target) - _link(rules, card, board.under[card], source)


@kernel
def choose(rules: Rules, board: Board, key: int, seed: int, whim: int, moves: Any, memory: Any) -> int:
    """The move that appeals most, among those that lead somewhere new. NO_MOVE if there is none."""
    chosen, best = safe_move(rules, board), -(1 << 30)
    if chosen:
        return chosen
    waiting, count = _waiting(rules, board), add_moves(rules, board, rules.sources, as_bool(True), moves, as_int(0))
    for index in range(add_draw(rules, board, moves, count)):
        move = moves[index]
        appeal = (mix(seed * MOST_MOVES + index) & 0xFFFF) * whim >> 16
        if move != DRAW_MOVE:
            after = _key_after(rules, board, key, move)
            if memory[after >> 20 & MEMORY - 1] == after:
                continue
            appeal += _appeal(rules, board, move, waiting)
        if appeal > best:
            chosen, best = move, appeal
    return chosen


@kernel
def _play_games(rules: Rules, root: Board, most_moves: int, results: Any, boards: Any, moves: Any, memory: Any) -> int:
    games = made = as_int(0)
    while made < most_moves and games < len(results):
        boards[0] = root
        board, key = boards[0], mix(games + 1)
        least, idle, made_before = disorder(rules, board), 0, made
        while least and idle < _PATIENCE:
            memory[key >> 20 & MEMORY - 1] = key
            move = choose(rules, board, key, made, _WHIM * (1 + games % 3), moves, memory)
            if not move:
                break
            key, made, idle = _key_after(rules, board, key, move), made + 1, idle + 1
            play(rules, board, move)
            now = disorder(rules, board)
            if now < least:
                least, idle = now, 0
        results[games, 0], results[games, 1] = least, made - made_before
        games += 1
    return games
