"""One roll of lookahead, and games that yield rival plays to learn from, compiled with numba."""

from typing import NamedTuple

import numpy as np
from numba import njit

from chatbot.engine.network import Network
from chatbot.rules.position import CHECKERS, OFF
from training.moves import MAX_PLAYS, THEIRS, Array, Workspace, copy, plays
from training.selfplay import MAX_TURNS, best_of, evaluate_plays, flip

RIVALS = 4
"""How many plays of a turn are learnt together."""

_FACES = 6
_NOISES = (0.0, 0.02, 0.08, 0.4)
"""The noise with which each rival is picked: the first is the best play, the last often poor."""
_TAKEN = -9
"""Written over a play's chance of winning, so that it is not picked again."""
_EXPLORATION, _EXPLORING_NOISE = 0.08, 0.25
_LITTLE_AT_STAKE, _DULL_SHARE = 0.01, 0.25
"""Where the rivals differ by less than the first, a turn is kept this much less often."""


class Searcher(NamedTuple):
    """A network, the sieve that shortlists plays for it, and their working memory."""

    net: Network
    first_rows: Array
    sieve: Network
    sieve_rows: Array
    is_narde: bool
    width: int
    """How many plays of each roll the sieve passes on."""
    workspace: Workspace
    chances: Array

    @classmethod
    def of(cls, net: Network, sieve: Network, is_narde: bool, width: int) -> "Searcher":
        memory = Workspace.new(), np.empty((MAX_PLAYS, 5), np.float32)
        return cls(net, net.first_rows, sieve, sieve.first_rows, is_narde, width, *memory)


@njit
def look_ahead(searcher: Searcher, turns: Array, seed: int) -> Array:
    """Return the roller's chances after each rival of each turn, by the best plays of six rolls.

    A turn's rivals get the same rolls, in which each face comes twice. That tells them apart nearly
    as well as all 21 rolls do. A board on which the game is over gets zeros.
    """
    np.random.seed(seed)
    means = np.zeros((len(turns), RIVALS, 5), np.float32)
    for turn in range(len(turns)):
        partners = np.random.permutation(_FACES) + 1
        for rival in range(RIVALS):
            board = turns[turn, rival]
            if rival and np.array_equal(board, turns[turn, rival - 1]):
                copy(means[turn, rival - 1], means[turn, rival])
            elif board[THEIRS + OFF] < CHECKERS:
                _add_best_plays(searcher, board, partners, means[turn, rival])
    return means / _FACES


@njit
def _add_best_plays(searcher: Searcher, board: Array, partners: Array, total: Array) -> None:
    """Add to `total` the mover's chances after the best play of each face with its partner."""
    listed = np.empty((_FACES * searcher.width, 2 * THEIRS), np.int8)
    found, ends = searcher.chances, np.zeros(_FACES + 1, np.int64)
    for roll in range(_FACES):
        high, low = max(roll + 1, partners[roll]), min(roll + 1, partners[roll])
        reached = plays(board, high, low, searcher.is_narde, searcher.workspace)
        count, is_long = min(len(reached), searcher.width), len(reached) > searcher.width
        if is_long:
            evaluate_plays(searcher.sieve, searcher.sieve_rows, reached, searcher.is_narde, found)
        for place in range(count):
            at = best_of(found, len(reached), 0.0) if is_long else place
            found[at, 0] = _TAKEN
            copy(reached[at], listed[ends[roll] + place])
        ends[roll + 1] = ends[roll] + count
    evaluate_plays(searcher.net, searcher.first_rows, listed[: ends[-1]], searcher.is_narde, found)
    for roll in range(_FACES):
        best = ends[roll] + best_of(found[ends[roll] :], ends[roll + 1] - ends[roll], 0.0)
        for column in range(5):
            total[column] += found[best, column]


@njit
def rival_plays(
    searcher: Searcher, starts: Array, by_sieve: bool, seed: int
) -> tuple[Array, Array]:
    """Play one game from each of `starts`, and return `RIVALS` plays for their turns.

    A play is the board after it, as the next roller sees it, and the network's chances for the
    player who made it. A turn with too few plays has its last rival repeated. The first rival
    is the network's best play, and the others are picked by the network or `by_sieve`.
    """
    np.random.seed(seed)
    boards = np.empty((len(starts) * MAX_TURNS, RIVALS, 2 * THEIRS), np.int8)
    values, found = np.empty((len(boards), RIVALS, 5), np.float32), searcher.chances
    kept, picks = 0, np.empty_like(found) if by_sieve else found
    for start in starts:
        board = start.copy()
        for _ in range(MAX_TURNS):
            one, other = np.random.randint(1, 7), np.random.randint(1, 7)
            high, low = max(one, other), min(one, other)
            reached = plays(board, high, low, searcher.is_narde, searcher.workspace)
            evaluate_plays(searcher.net, searcher.first_rows, reached, searcher.is_narde, found)
            noise = _EXPLORING_NOISE if np.random.random() < _EXPLORATION else 0.0
            flip(reached[best_of(found, len(reached), noise)], board)
            if board[THEIRS + OFF] == CHECKERS:
                break
            if by_sieve:
                evaluate_plays(
                    searcher.sieve, searcher.sieve_rows, reached, searcher.is_narde, picks
                )
            at = 0
            for rival in range(RIVALS):
                if rival < len(reached):
                    at = best_of(picks if rival else found, len(reached), _NOISES[rival])
                    copy(found[at], values[kept, rival])
                    picks[at, 0] = _TAKEN
                else:
                    copy(values[kept, rival - 1], values[kept, rival])
                flip(reached[at], boards[kept, rival])
            at_stake = np.abs(values[kept, 0] - values[kept, RIVALS - 1]).sum()
            kept += at_stake > _LITTLE_AT_STAKE or np.random.random() < _DULL_SHARE
    return boards[:kept], values[:kept]
