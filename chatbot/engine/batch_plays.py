"""The legal plays of many positions at once. A test checks them against `chatbot.rules`.

A set of points is a bit mask in the mover's numbers.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chatbot.engine.batches import Checkers, Indexes
from chatbot.engine.inputs import half_turn, highest_bit
from chatbot.rules.narde import HEAD
from chatbot.rules.position import BAR, CHECKERS, HOME, OFF
from chatbot.rules.ruleset import Ruleset
from chatbot.rules.variants import NARDE, TAVLA

Masks = NDArray[np.int64]

_SIDE = BAR + 1
_BITS = 1 << np.arange(_SIDE)
_BOARD, _HOME = (1 << BAR) - 2, (2 << HOME) - 2
_KEYS = np.random.default_rng(0).integers(2**40, size=2 * _SIDE)
"""A number for each point. Their sum over the checkers that have moved tells boards apart."""
_KEY_BITS = 44


class Plays(NamedTuple):
    """The positions after the plays of several turns, as the next player on roll sees them.

    Every turn has at least one, since a pass leaves the position as it is.
    """

    reached: Checkers
    starts: Indexes
    """The index in `reached` of each turn's first play."""


class _Drafts(NamedTuple):
    """Turns in progress, with a row for each."""

    turn: Indexes
    dice: Indexes
    """The next die, and the one after it."""
    boards: NDArray[np.uint8]
    held: Masks
    keys: Masks

    def where(self, rows: Indexes | NDArray[np.bool_]) -> "_Drafts":
        return _Drafts._make(column[rows] for column in self)

    def joined(self, other: "_Drafts") -> "_Drafts":
        return _Drafts._make(np.concatenate([self[at], other[at]]) for at in range(len(self)))


def legal_plays(checkers: Checkers, dice: Indexes, rules: Ruleset) -> Plays:
    """Return the plays of each position with its row of `dice`, which has the higher die first."""
    stepper, turns = _Stepper(checkers, dice, rules), np.arange(len(dice))
    is_double = dice[:, 0] == dice[:, 1]
    start = _Drafts(turns, dice, checkers.reshape(len(dice), -1), stepper.held, turns << _KEY_BITS)
    high = stepper.step(start)
    low = stepper.step(start._replace(dice=dice[:, ::-1]).where(~is_double))
    both = stepper.step(high.joined(low), distinct=True)
    three = stepper.step(both.where(is_double[both.turn]), distinct=True)
    four = stepper.step(three, distinct=True)
    is_open, boards, owners = np.ones(len(dice), bool), [], []
    for drafts in (four, three, both, high, low, start):
        is_final = is_open[drafts.turn] & stepper.may_end(drafts)
        boards.append(drafts.boards[is_final])
        owners.append(drafts.turn[is_final])
        is_open[owners[-1]] = False
    owner = np.concatenate(owners)
    order = owner.argsort(kind="stable")
    reached = np.concatenate(boards).reshape(-1, 2, _SIDE)[:, ::-1].take(order, axis=0)
    return Plays(reached, np.searchsorted(owner[order], turns))


class _Stepper:
    """Plays single dice. It holds what stays the same throughout each turn."""

    def __init__(self, checkers: Checkers, dice: Indexes, rules: Ruleset) -> None:
        self._is_narde = rules.variant is NARDE
        self._may_pass_block = self._is_narde and rules.pass_block
        self._facing = np.array(rules.variant.movement.facing)
        mine, theirs = checkers[:, 0], checkers[:, 1, self._facing]
        self.held = _mask(mine > 0) & ~1
        self._free = _BOARD & ~_mask(theirs > (0 if self._is_narde else 1))
        stays_after_hit = rules.variant is TAVLA and not rules.hit_and_run
        self._hit_at_home = _mask(theirs == 1) & _HOME if stays_after_hit else None
        if self._is_narde:
            is_first = (mine[:, HEAD] == CHECKERS) & (dice[:, 0] == dice[:, 1])
            self._stay_on_head = mine[:, HEAD] - 1.0 - (is_first & np.isin(dice[:, 0], (3, 4, 6)))
            self._unpassed = (1 << (checkers[:, 1] > 0).argmax(axis=1)) - 1

    def step(self, drafts: _Drafts, *, distinct: bool = False) -> _Drafts:
        """Return the drafts after every legal step of their next die."""
        sources = self._sources(drafts).astype("<u4").view(np.uint8)
        found = np.flatnonzero(np.unpackbits(sources, bitorder="little").view(bool))
        row, source = found >> 5, found & 31
        target = np.maximum(source - drafts.dice[row, 0], OFF)
        flat, start = drafts.boards.reshape(-1), row * 2 * _SIDE
        facing = _SIDE + self._facing[target]
        hit = flat[start + facing] * (target != OFF)
        held = drafts.held[row] & ~((flat[start + source] == 1) << source) | _BITS[target] & ~1
        keys = drafts.keys[row] + _KEYS[target] - _KEYS[source] + hit * _KEYS[facing]
        kept = np.arange(len(row))
        if self._is_narde and not self._may_pass_block:
            kept = kept[~self._makes_block(drafts.turn[row], drafts.held[row], held)]
        if distinct:
            kept = kept[keys[kept].argsort()]
            kept = kept[np.diff(keys[kept], prepend=keys[kept[:1]] - 1) != 0]
        row, hit = row[kept], hit[kept]
        boards, start = drafts.boards.take(row, axis=0), np.arange(len(row)) * 2 * _SIDE
        flat = boards.reshape(-1)
        flat[start + source[kept]] -= 1
        flat[start + target[kept]] += 1
        flat[start + facing[kept]] -= hit
        boards[:, _SIDE + BAR] += hit
        return _Drafts(drafts.turn[row], drafts.dice[row, ::-1], boards, held[kept], keys[kept])

    def may_end(self, drafts: _Drafts) -> NDArray[np.bool_] | bool:
        if not self._may_pass_block:
            return True
        return ~self._makes_block(drafts.turn, self.held[drafts.turn], drafts.held)

    def _sources(self, drafts: _Drafts) -> Masks:
        """Return the points from which each draft can play its next die."""
        turn, held, die = drafts.turn, drafts.held, drafts.dice[:, 0]
        last = highest_bit(held)
        bearing_off = np.where(last <= HOME, 1 << np.minimum(die, last), 0)
        sources = np.where(last == BAR, 1 << BAR, held) & (self._free[turn] << die | bearing_off)
        if self._is_narde:
            sources &= ~((drafts.boards[:, HEAD] <= self._stay_on_head[turn]) << HEAD)
        if self._hit_at_home is not None:
            sources &= ~(self._hit_at_home[turn] & _mask(drafts.boards[:, :_SIDE] == 1))
        return np.asarray(sources)

    def _makes_block(self, turn: Indexes, before: Masks, after: Masks) -> NDArray[np.bool_]:
        """Return whether a new point is one of six in a row that no opposing checker has passed."""
        row = half_turn(after) & self._unpassed[turn]
        pairs = row & row >> 1
        sixes = pairs & pairs >> 2 & pairs >> 4
        pairs = sixes | sixes << 1
        return np.asarray((pairs | pairs << 2 | pairs << 4) & half_turn(after & ~before) != 0)


def _mask(is_set: NDArray[np.bool_]) -> Masks:
    packed = np.packbits(is_set, axis=1, bitorder="little")
    return np.ascontiguousarray(packed).view("<u4")[:, 0].astype(np.int64)
