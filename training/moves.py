"""Legal move generation, compiled with numba. A test checks it against `chatbot.rules`.

A board is 52 counts: the mover's 26 and then the opponent's, each as in `Position`.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.extending import register_jitable

from chatbot.rules.narde import HEAD
from chatbot.rules.position import BAR, CHECKERS, HOME, OFF, Position
from chatbot.rules.variants import NARDE

Array = np.ndarray[Any, Any]

THEIRS = BAR + 1
MAX_PLAYS = 4096

_FACING = np.array([[BAR - point for point in range(THEIRS)], NARDE.movement.facing])
_KEYS = np.random.default_rng(0).integers(-(2**62), 2**62, 2 * THEIRS)
_SLOTS = 4 * MAX_PLAYS


class Workspace(NamedTuple):
    """Preallocated memory for `plays`. The boards after each step go into the next layer."""

    boards: Array
    keys: Array
    seen: Array
    """A hash table of the board keys seen. Only entries with the current `salt` count."""
    salt: Array

    @classmethod
    def new(cls) -> "Workspace":
        boards = np.zeros((5, MAX_PLAYS, 2 * THEIRS), np.int8)
        keys, seen = np.zeros((5, MAX_PLAYS), np.int64), np.zeros((_SLOTS, 2), np.int64)
        return cls(boards, keys, seen, np.zeros(1, np.int64))


def board_of(position: Position) -> Array:
    return np.frombuffer(b"".join(position), np.int8).copy()


def position_of(board: Array) -> Position:
    return Position(board[:THEIRS].tobytes(), board[THEIRS:].tobytes())


@njit
def copy(row: Array, into: Array) -> None:
    """Copy `row` in a loop, because a slice assignment takes numba seconds longer to compile."""
    for at in range(len(row)):
        into[at] = row[at]


@njit
def plays(board: Array, high: int, low: int, is_narde: bool, workspace: Workspace) -> Array:
    """Return the boards after each legal play, as the mover sees them. A pass keeps the board."""
    copy(board, workspace.boards[0, 0])
    workspace.keys[0, 0] = 0
    is_first = board[HEAD] == CHECKERS and high == low and high in (3, 4, 6)
    stays = board[HEAD] - (2 if is_first else 1) if is_narde else -1
    if high == low:
        count = 1
        for layer in range(4):
            workspace.salt[0] += 1
            further = _play_die(workspace, layer, count, layer + 1, 0, high, is_narde, stays)
            if not further:
                return workspace.boards[layer, :count]
            count = further
        return workspace.boards[4, :count]
    workspace.salt[0] += 1
    by_high = _play_die(workspace, 0, 1, 1, 0, high, is_narde, stays)
    workspace.salt[0] += 1
    by_low = _play_die(workspace, 0, 1, 2, 0, low, is_narde, stays)
    workspace.salt[0] += 1
    both = _play_die(workspace, 1, by_high, 3, 0, low, is_narde, stays)
    both = _play_die(workspace, 2, by_low, 3, both, high, is_narde, stays)
    for layer, count in ((3, both), (1, by_high), (2, by_low)):
        if count:
            return workspace.boards[layer, :count]
    return workspace.boards[0, :1]


@register_jitable  # `njit` would compile it again for each set of constants that it is given.
def _play_die(
    workspace: Workspace,
    layer: int,
    count: int,
    into: int,
    filled: int,
    die: int,
    is_narde: bool,
    stays: int,
) -> int:
    """Play `die` on each board of `layer`, and append the new boards to layer `into`.

    Returns the new size of that layer. In narde, `stays` checkers must remain on the head.
    """
    boards, keys, facing = workspace.boards, workspace.keys, _FACING[int(is_narde)]
    for index in range(count):
        board, last = boards[layer, index], BAR
        while last and not board[last]:
            last -= 1
        for source in range(last, BAR - 1 if last == BAR else OFF, -1):
            if not board[source] or (source == HEAD and board[HEAD] <= stays):
                continue
            target, hit = max(source - die, OFF), 0
            if target == OFF:
                if last > HOME or (die > source and source < last):
                    continue
            else:
                hit = board[THEIRS + facing[target]]
                if hit > (0 if is_narde else 1):
                    continue
                if is_narde and not board[target] and _makes_illegal_prime(board, source, target):
                    continue
            key = keys[layer, index] + _KEYS[target] - _KEYS[source] + hit * _KEYS[THEIRS + target]
            if _is_new(workspace.seen, workspace.salt[0], key):
                for at in range(2 * THEIRS):
                    boards[into, filled, at] = board[at]
                boards[into, filled, source] -= 1
                boards[into, filled, target] += 1
                boards[into, filled, THEIRS + facing[target]] -= hit
                boards[into, filled, THEIRS + BAR] += hit
                keys[into, filled] = key
                filled += 1
    return filled


@njit(inline="always")
def _is_new(seen: Array, salt: int, key: int) -> bool:
    slot = key >> 20 & (_SLOTS - 1)
    while seen[slot, 0] == salt:
        if seen[slot, 1] == key:
            return False
        slot = (slot + 1) & (_SLOTS - 1)
    seen[slot, 0], seen[slot, 1] = salt, key
    return True


@njit(inline="always")
def _makes_illegal_prime(board: Array, source: int, target: int) -> bool:
    low = high = _FACING[1, target]
    while low > 1 and board[_FACING[1, low - 1]] > (_FACING[1, low - 1] == source):
        low -= 1
    while high < HEAD and board[_FACING[1, high + 1]] > (_FACING[1, high + 1] == source):
        high += 1
    return bool(high - low >= 5 and board[THEIRS : THEIRS + low].sum() == 0)
