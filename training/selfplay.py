"""A network's games against itself, compiled with numba."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numba.extending import register_jitable

from chatbot.engine import inputs
from chatbot.engine.network import Network
from chatbot.rules.position import BAR, CHECKERS, HOME, OFF
from training.moves import MAX_PLAYS, THEIRS, Array, Workspace, copy, plays

for _function in list(vars(inputs).values()):
    if getattr(_function, "__module__", None) == inputs.__name__:
        register_jitable(_function)

MAX_TURNS = 600
"""The most turns in a game. An untrained network can go on for longer, and is then cut off."""


class Games(NamedTuple):
    """Self-play data, with a row for each turn, as the player about to roll sees it."""

    boards: Array
    """The board before the roll."""
    targets: Array
    """The λ-return: the chances that the network is trained to give for that board."""
    alternatives: Array
    """The board after a play of the same roll that the network rated best or nearly so."""


@njit
def rows_for(
    net: Network, first_rows: Array, mine: Array, theirs: Array, is_narde: bool, out: Array
) -> None:
    """Write into `out` the index of the first-layer row that each input selects."""
    inputs.encode(mine, theirs, out, is_narde)
    for at in range(len(out)):
        out[at] = min(out[at], net.limits[at]) + first_rows[at]


@njit(fastmath=True)
def evaluate_plays(
    net: Network, first_rows: Array, reached: Array, is_narde: bool, chances: Array
) -> None:
    """Write the mover's chances for each board of `reached` into `chances`.

    The first layer is updated incrementally, with only the rows that differ from the board before.
    """
    rows, width = net.rows, net.rows.shape[1]
    summed, hidden = np.zeros(width, np.float32), np.empty(width, np.float32)
    middle = np.empty(len(net.middle), np.float32)
    now, before = np.empty(len(net.limits), np.int64), np.empty(len(net.limits), np.int64)
    board = np.empty(2 * THEIRS, np.int64)
    mine, theirs = board[THEIRS:], board[:THEIRS]
    for index in range(len(reached)):
        for at in range(2 * THEIRS):
            board[at] = reached[index, at]
        rows_for(net, first_rows, mine, theirs, is_narde, now)
        for at in range(len(now)):
            new, old = now[at], before[at]
            if index == 0:
                for unit in range(width):
                    summed[unit] += rows[new, unit]
            elif new != old:
                for unit in range(width):
                    summed[unit] += rows[new, unit] - rows[old, unit]
            before[at] = new
        for unit in range(width):
            hidden[unit] = max(summed[unit], np.float32(0))
        for unit in range(len(middle)):
            middle[unit] = max(
                _dot(net.middle, unit, hidden) + net.middle_bias[unit], np.float32(0)
            )
        top = middle if len(middle) else hidden
        for theirs_is, mine_is in enumerate((0, 3, 4, 1, 2)):
            logit = _dot(net.last, theirs_is, top) + net.last_bias[theirs_is]
            logit = min(max(logit, np.float32(-30)), np.float32(30))
            chances[index, mine_is] = 1 / (1 + np.exp(-logit if theirs_is else logit))
        _apply_certainties(board, chances[index])


@njit(fastmath=True, inline="always")
def _dot(weights: Array, row: int, values: Array) -> np.float32:
    total = np.float32(0)
    for at in range(len(values)):
        total += weights[row, at] * values[at]
    return total


@njit(inline="always")
def _apply_certainties(board: Array, chances: Array) -> None:
    if board[OFF] == CHECKERS:
        chances[0], chances[1] = 1, 1
        chances[2] = board[THEIRS + BAR - HOME :].sum() > 0
    if board[OFF]:
        chances[3] = chances[4] = 0
    if board[THEIRS + OFF]:
        chances[1] = chances[2] = 0


@njit
def best_of(chances: Array, count: int, noise: float) -> int:
    """Return the index of the best cubeless equity, after adding random noise up to `noise`."""
    best, most = 0, -np.inf
    for at in range(count):
        equity = (
            2 * chances[at, 0] + chances[at, 1] + chances[at, 2] - chances[at, 3] - chances[at, 4]
        )
        equity += noise * np.random.random() if noise else 0
        if equity > most:
            best, most = at, equity
    return best


@njit
def play(
    net: Network,
    first_rows: Array,
    starts: Array,
    is_narde: bool,
    seed: int,
    decay: float,
    exploration: float,
    workspace: Workspace,
) -> Games:
    """Play one game from each of `starts`, and return the training data.

    A share `exploration` of the plays is chosen with noise, so that bad positions are seen too.
    """
    np.random.seed(seed)
    most = len(starts) * MAX_TURNS
    boards = np.empty((most, 2 * THEIRS), np.int8)
    alternatives = np.empty((most, 2 * THEIRS), np.int8)
    targets, chances = np.empty((most, 5), np.float32), np.empty((MAX_PLAYS, 5), np.float32)
    is_greedy, turn = np.empty(most, np.bool_), 0
    for start in starts:
        first, board = turn, start.copy()
        while board[THEIRS + OFF] < CHECKERS and turn - first < MAX_TURNS:
            one, other = np.random.randint(1, 7), np.random.randint(1, 7)
            reached = plays(board, max(one, other), min(one, other), is_narde, workspace)
            evaluate_plays(net, first_rows, reached, is_narde, chances)
            best = best_of(chances, len(reached), 0.0)
            alternative = best_of(chances, len(reached), 0.5)
            chosen = (
                best_of(chances, len(reached), 1.0) if np.random.random() < exploration else best
            )
            is_greedy[turn] = chosen == best
            copy(board, boards[turn])
            copy(chances[best], targets[turn])
            flip(reached[alternative], alternatives[turn])
            flip(reached[chosen], board)
            turn += 1
        for at in range(turn - 2, first - 1, -1):
            if is_greedy[at]:
                for mine, theirs in enumerate((0, 3, 4, 1, 2)):
                    later = targets[at + 1, theirs] if mine else 1 - targets[at + 1, 0]
                    targets[at, mine] += decay * (later - targets[at, mine])
    return Games(boards[:turn], targets[:turn], alternatives[:turn])


@njit(inline="always")
def flip(board: Array, into: Array) -> None:
    for at in range(THEIRS):
        into[at], into[THEIRS + at] = board[THEIRS + at], board[at]
