"""The one-sided bear-off table: how many rolls each of the 54,264 home boards needs.

Each side plays for the fewest rolls on average, whatever the other's position. The table takes
about a second to compute, so it is not shipped: a worker makes it when it first meets a bear-off.
"""

from functools import cache
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from chatbot.engine import batches
from chatbot.engine.batches import Checkers, Numbers
from chatbot.engine.search import ODDS, ROLLS
from chatbot.rules.position import CHECKERS, HOME, OFF

Indexes = NDArray[np.intp]

_MOST_ROLLS = CHECKERS * HOME // 3
_CHOOSE = np.array([[comb(n, k + 1) for k in range(HOME)] for n in range(CHECKERS + HOME)])


def covers(checkers: Checkers) -> NDArray[np.bool_]:
    """Whether both sides have every checker at home or off."""
    return np.asarray(~checkers[:, :, HOME + 1 :].any(axis=(1, 2)))


def chances(checkers: Checkers) -> Numbers:
    """For positions that the table `covers`, in which the roller has a checker left."""
    mine, theirs = index_of(checkers[:, :, 1 : HOME + 1]).T
    last, first = rolls_until(off=CHECKERS), rolls_until(off=1)
    found = np.zeros((len(checkers), 5))
    found[:, batches.WIN] = _no_later(last[mine], last[theirs])
    found[:, batches.WIN_GAMMON] = _no_later(last[mine], first[theirs])
    found[:, batches.LOSE_GAMMON] = 1 - _no_later(first[mine], last[theirs])
    return found.clip(0, 1)


def index_of(homes: NDArray[np.integer]) -> Indexes:
    """The last axis counts the checkers on the points 1 to 6. This is the combinatorial rank."""
    dividers = homes.astype(np.intp).cumsum(axis=-1) + np.arange(HOME)
    return _CHOOSE[dividers, np.arange(HOME)].sum(axis=-1)


@cache
def rolls_until(off: int) -> Numbers:
    """For each home board: the chance that it takes exactly 0, 1, 2… rolls to have so many off."""
    homes, steps = _homes(), _steps()
    is_there = CHECKERS - homes.sum(axis=1) >= off
    spread = np.zeros((len(homes), _MOST_ROLLS + 1), np.float32)
    spread[is_there, 0] = 1
    mean = np.zeros(len(homes))
    # Where a board is best taken by one die, and by one, two or three more of the same.
    best = np.broadcast_to(np.arange(len(homes))[:, None, None], (len(homes), HOME, 4)).copy()

    def least(reached: Indexes) -> Indexes:
        return reached[np.arange(len(reached)), mean[reached].argmin(axis=1)]

    pips = homes @ np.arange(1, HOME + 1)
    for count in np.unique(pips[~is_there]):  # Every step leads to a board that is done already.
        now = np.flatnonzero((pips == count) & ~is_there)
        after = steps[now]
        for die in range(HOME):
            best[now, die, 0] = least(after[:, die])
            for more in range(1, 4):
                best[now, die, more] = least(best[after[:, die], die, more - 1])
        for roll, odds in zip(ROLLS, ODDS, strict=True):
            high, low = roll.high - 1, roll.low - 1
            either_order = best[after[:, high], low, 0], best[after[:, low], high, 0]
            chosen = best[now, high, 3] if roll.is_double else least(np.hstack(either_order))
            mean[now] += odds * (1 + mean[chosen])
            spread[now, 1:] += odds * spread[chosen, :-1]
    return spread


def _no_later(mine: Numbers, theirs: Numbers) -> Numbers:
    """The chance that I need no more rolls than they do, which is enough for the roller."""
    return (mine.cumsum(axis=1, dtype=np.float64) * theirs).sum(axis=1)


@cache
def _homes() -> Indexes:
    """Every home board, at its index."""
    dividers = np.array(list(combinations(range(CHECKERS + HOME), HOME)))
    homes = np.diff(dividers, prepend=-1) - 1
    return homes[index_of(homes).argsort()]


@cache
def _steps() -> Indexes:
    """By board, die and point: the board after that step, or after a legal one in its place."""
    homes = _homes()
    highest = HOME - (homes[:, ::-1] > 0).argmax(axis=1)
    moved = np.eye(HOME + 1, dtype=np.intp)[:, OFF + 1 :]
    steps = np.empty((len(homes), HOME, HOME), np.intp)
    for die, point in np.ndindex(HOME, HOME):
        source = np.where((homes[:, point] > 0) & (point >= die), point + 1, highest)
        after = homes - moved[source] + moved[np.maximum(source - die - 1, OFF)]
        steps[:, die, point] = index_of(after * homes.any(axis=1, keepdims=True))
    return steps
