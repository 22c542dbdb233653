"""The bear-off tables. They take about a second to compute, so each worker builds its own.

The one-sided table has how many rolls each of the 54,264 home boards needs, if it plays for the
fewest on average, whatever the other's position. The two-sided table has the exact chance of
winning for the last rolls, where the best play can depend on the opponent's board.
"""

from functools import cache
from itertools import combinations, pairwise
from math import comb

import numpy as np
from numpy.typing import NDArray

from chatbot.engine import batches
from chatbot.engine.batches import Checkers, Indexes, Numbers
from chatbot.engine.search import ODDS, ROLLS
from chatbot.rules.dice import Roll
from chatbot.rules.position import CHECKERS, HOME, OFF

TWO_SIDED_CHECKERS = 6
"""The most checkers that a side has left in the two-sided table."""

_MAX_ROLLS = CHECKERS * HOME // 3
_BINOMIALS = np.array([[comb(n, k + 1) for k in range(HOME)] for n in range(CHECKERS + HOME)])


def covers(checkers: Checkers) -> NDArray[np.bool_]:
    """Return, for each position, whether both sides have every checker at home or off."""
    return np.asarray(~checkers[:, :, HOME + 1 :].any(axis=(1, 2)))


def chances(checkers: Checkers) -> Numbers:
    """Return the chances in positions that the table `covers`. The roller must have a checker."""
    mine, theirs = index_of(checkers[:, :, 1 : HOME + 1]).T
    last, first = rolls_until(off=CHECKERS), rolls_until(off=1)
    found = np.zeros((len(checkers), 5))
    found[:, batches.WIN] = _chance_to_finish_first(last[mine], last[theirs])
    found[:, batches.WIN_GAMMON] = _chance_to_finish_first(last[mine], first[theirs])
    found[:, batches.LOSE_GAMMON] = 1 - _chance_to_finish_first(first[mine], last[theirs])
    if (is_ending := (checkers[:, :, OFF] >= CHECKERS - TWO_SIDED_CHECKERS).all(axis=1)).any():
        places, wins = two_sided()
        found[is_ending, batches.WIN] = wins[places[mine[is_ending]], places[theirs[is_ending]]]
    return found.clip(0, 1)


def index_of(homes: NDArray[np.integer]) -> Indexes:
    """Return each home board's index in the table, which is its combinatorial rank.

    The last axis of `homes` counts the checkers on the points 1 to 6.
    """
    dividers = homes.astype(np.intp).cumsum(axis=-1) + np.arange(HOME)
    return _BINOMIALS[dividers, np.arange(HOME)].sum(axis=-1)


@cache
def rolls_until(off: int) -> Numbers:
    """Return each home board's chance of needing exactly 0, 1, 2… rolls to have `off` borne off."""
    homes, steps = _home_boards(), _step_table()
    is_done = CHECKERS - homes.sum(axis=1) >= off
    distribution = np.zeros((len(homes), _MAX_ROLLS + 1), np.float32)
    distribution[is_done, 0] = 1
    mean = np.zeros(len(homes))
    # For each board and die: the best board after playing that die one, two, three or four times.
    best = np.broadcast_to(np.arange(len(homes))[:, None, None], (len(homes), HOME, 4)).copy()

    def fastest(reached: Indexes) -> Indexes:
        return reached[np.arange(len(reached)), mean[reached].argmin(axis=1)]

    pips = homes @ np.arange(1, HOME + 1)
    # Lowest pip count first, so that every step leads to a board that is already computed.
    for count in np.unique(pips[~is_done]):
        now = np.flatnonzero((pips == count) & ~is_done)
        after = steps[now]
        for die in range(HOME):
            best[now, die, 0] = fastest(after[:, die])
            for more in range(1, 4):
                best[now, die, more] = fastest(best[after[:, die], die, more - 1])
        for roll, odds in zip(ROLLS, ODDS, strict=True):
            high, low = roll.high - 1, roll.low - 1
            either_order = best[after[:, high], low, 0], best[after[:, low], high, 0]
            chosen = best[now, high, 3] if roll.is_double else fastest(np.hstack(either_order))
            mean[now] += odds * (1 + mean[chosen])
            distribution[now, 1:] += odds * distribution[chosen, :-1]
    return distribution


@cache
def two_sided() -> tuple[Indexes, Numbers]:
    """Return each home board's place in the two-sided table, and the table.

    It has the roller's chance of winning, by the roller's place and then the opponent's.
    """
    homes = _home_boards()
    pips = homes @ np.arange(1, HOME + 1)
    boards = np.flatnonzero(homes.sum(axis=1) <= TWO_SIDED_CHECKERS)
    boards = boards[pips[boards].argsort(kind="stable")]
    places = np.zeros(len(homes), np.intp)
    places[boards] = np.arange(len(boards))
    plays = [_boards_after(places[_step_table()[boards]], roll) for roll in ROLLS]
    wins = np.zeros((len(boards), len(boards)), np.float32)

    def fill(mine: slice, theirs: slice) -> None:
        their_wins = np.ascontiguousarray(wins[theirs].T)
        lowest = [their_wins[after[mine]].min(axis=1) for after in plays]
        wins[mine, theirs] = 1 - np.tensordot(ODDS, lowest, 1)
        wins[:, 0] = 0

    # By the larger of the two pip counts, so that every play leads to an entry that is known.
    for start, end in pairwise([*np.flatnonzero(np.diff(pips[boards])) + 1, len(boards)]):
        fill(slice(start, end), slice(0, start))
        fill(slice(1, end), slice(start, end))
    return places, wins


def _boards_after(steps: Indexes, roll: Roll) -> Indexes:
    """Return a row for each board, with every board that `roll` can lead to, some of them twice."""
    orders = []
    for dice in {roll.dice, roll.dice[::-1]}:
        reached = np.arange(len(steps))[:, None]
        for die in dice:
            reached = _without_repeats(steps[reached, die - 1].reshape(len(steps), -1))
        orders.append(reached)
    return _without_repeats(np.hstack(orders))


def _without_repeats(rows: Indexes) -> Indexes:
    """Shorten `rows` as far as keeps every distinct value of each."""
    rows = np.sort(rows)
    rows = -np.sort(np.where(np.diff(rows, prepend=-1) > 0, -rows, -rows[:, :1]))
    return rows[:, : 1 + (rows > rows[:, -1:]).sum(axis=1).max()]


def _chance_to_finish_first(mine: Numbers, theirs: Numbers) -> Numbers:
    """Return the chance that the player on roll needs no more rolls than the opponent."""
    return (mine.cumsum(axis=1, dtype=np.float64) * theirs).sum(axis=1)


@cache
def _home_boards() -> Indexes:
    """Return every home board, in index order."""
    dividers = np.array(list(combinations(range(CHECKERS + HOME), HOME)))
    homes = np.diff(dividers, prepend=-1) - 1
    return homes[index_of(homes).argsort()]


@cache
def _step_table() -> Indexes:
    """Return the index of the board after one step, by board, die and source point.

    Where that step is illegal, the entry is for a step from the highest point instead.
    """
    homes = _home_boards()
    highest = HOME - (homes[:, ::-1] > 0).argmax(axis=1)
    moved = np.eye(HOME + 1, dtype=np.intp)[:, OFF + 1 :]
    steps = np.empty((len(homes), HOME, HOME), np.intp)
    for die, point in np.ndindex(HOME, HOME):
        source = np.where((homes[:, point] > 0) & (point >= die), point + 1, highest)
        after = homes - moved[source] + moved[np.maximum(source - die - 1, OFF)]
        steps[:, die, point] = index_of(after * homes.any(axis=1, keepdims=True))
    return steps
