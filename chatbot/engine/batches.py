"""Batches of positions as numpy arrays. Each is seen by the player who is about to roll."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from chatbot.rules.position import BAR, CHECKERS, HOME, OFF, Position
from chatbot.rules.variants import NARDE, Variant

Numbers = NDArray[np.floating]
Indexes = NDArray[np.intp]
Checkers = NDArray[np.uint8]
"""Checker counts, indexed by position, side (the player on roll first) and point."""

WIN, WIN_GAMMON, WIN_BACKGAMMON, LOSE_GAMMON, LOSE_BACKGAMMON = range(5)
"""The columns of an array of chances, as in `Chances`."""
POINTS = np.arange(BAR + 1, dtype=np.float32)

_SWAPPED = [WIN, LOSE_GAMMON, LOSE_BACKGAMMON, WIN_GAMMON, WIN_BACKGAMMON]


def checkers_of(positions: Sequence[Position]) -> Checkers:
    counts = np.frombuffer(b"".join(chain.from_iterable(positions)), np.uint8)
    return counts.reshape(-1, 2, BAR + 1)


def position_of(checkers: Checkers) -> Position:
    return Position(checkers[0].tobytes(), checkers[1].tobytes())


def flipped(chances: Numbers) -> Numbers:
    theirs = chances[..., _SWAPPED]
    theirs[..., WIN] = 1 - theirs[..., WIN]
    return theirs


def best_of_each(values: Numbers, starts: Indexes) -> Indexes:
    """Return the index of the first highest value in each of the runs that begin at `starts`."""
    highest = np.repeat(np.maximum.reduceat(values, starts), np.diff(starts, append=len(values)))
    tied = np.flatnonzero(values == highest)
    return tied[np.searchsorted(tied, starts)]


def is_over(checkers: Checkers) -> NDArray[np.bool_]:
    return np.asarray(checkers[:, 1, OFF] == CHECKERS)


def rearmost(checkers: Checkers) -> NDArray[np.intp]:
    """Return each side's highest point that holds a checker."""
    last: NDArray[np.intp] = BAR - (checkers[..., ::-1] > 0).argmax(axis=-1)
    return last


def in_contact(checkers: Checkers, variant: Variant) -> NDArray[np.bool_]:
    """Return, for each position, whether either side can still be hit or blocked."""
    last = rearmost(checkers)
    if variant is NARDE:
        return np.asarray(last.max(axis=1) > 2 * HOME)
    return np.asarray(last.sum(axis=1) > BAR)


def apply_certainties(chances: Numbers, checkers: Checkers, variant: Variant) -> Numbers:
    """Correct estimated chances for finished games, and for gammons that are no longer possible."""
    has_none_off = checkers[:, :, OFF] == 0
    could_be_far_back = has_none_off & (rearmost(checkers) >= BAR - HOME)
    is_lost = is_over(checkers)
    if variant is not NARDE:
        could_be_far_back |= has_none_off & (in_contact(checkers, variant) & ~is_lost)[:, None]
    win = np.where(is_lost, 0, chances[:, WIN].clip(0, 1))
    gammons = chances[:, [LOSE_GAMMON, WIN_GAMMON]].clip(0, np.stack([1 - win, win], axis=1))
    backgammons = chances[:, [LOSE_BACKGAMMON, WIN_BACKGAMMON]].clip(0, gammons)
    gammons[is_lost] = backgammons[is_lost] = 1, 0
    gammons, backgammons = gammons * has_none_off, backgammons * could_be_far_back
    backgammons *= variant.has_triple
    return np.stack([win, gammons[:, 1], backgammons[:, 1], gammons[:, 0], backgammons[:, 0]], 1)
