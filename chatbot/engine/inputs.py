"""Encoding a position as a network's inputs: a row of small integers.

The code never branches on the position. So the bot can run it on arrays, with one element for each
position of a batch, and the trainer can compile the same code for scalars. A set of points is a bit
mask, in its side's own point numbers. The shipped networks depend on every detail here.
"""

from typing import Any

import numpy as np

from chatbot.rules.position import BAR, HOME
from chatbot.rules.variants import NARDE

Number = Any
"""An integer, or an array of integers."""

_BOARD = (1 << BAR) - 2
_NARDE_FACING = np.array(NARDE.movement.facing)
_HALF_BITS = 13
_BIT_COUNTS = np.array([mask.bit_count() for mask in range(1 << _HALF_BITS)])
_HIGHEST_BITS = np.array([max(mask.bit_length() - 1, 0) for mask in range(1 << _HALF_BITS)])
_ROOTS = np.sqrt(np.arange(1025)).astype(np.int64)


def _can_pass(walls: Number, one: int, other: int) -> Number:
    """Return 1 if a checker can play both dice past the opponent's points, and otherwise 0.

    `walls` is a mask of the blocked points among the 12 ahead, with the nearest in its highest bit.
    """
    first, second, both = (walls >> (12 - pips) & 1 for pips in (one, other, one + other))
    return 1 - (both | first & second)


_ROLLS = [(one, other) for one in range(1, 7) for other in range(1, 7)]
_ESCAPES = np.sum([_can_pass(np.arange(1 << 12), *roll) for roll in _ROLLS], axis=0)
"""For each mask of blocked points ahead, how many of the 36 rolls one checker can play in full."""

# The maximum of each input. Larger values are clamped to it.
_CHECKER_LIMITS = (15, *[7] * 5, 12, *[7] * 17, 15, 4)
_SHARED_LIMITS = (60, 25, 40, 6, 18, 18, 30)
CHECKERS_ONLY_LIMITS = np.array(_CHECKER_LIMITS * 2)
BACKGAMMON_LIMITS = np.array([*_CHECKER_LIMITS * 2, *(*_SHARED_LIMITS, 36, 36, 6, 7, 6) * 2, 62])
NARDE_LIMITS = np.array(
    [*_CHECKER_LIMITS * 2, *(*_SHARED_LIMITS, 15, 15, *[9] * 6, *[24] * 4) * 2, 62]
)
_NARDE_PLAN_LIMITS = (*[6] * 6, 18, 9, 13, 24, 24, 32, 24)
REFINED_NARDE_LIMITS = np.array([*NARDE_LIMITS, *_NARDE_PLAN_LIMITS * 2])


def encode(mine: Number, theirs: Number, out: Number, is_narde: bool) -> None:
    """Write a position's inputs into `out`. `mine` is the side on roll.

    The length of `out` selects the inputs, and must be that of one of the arrays of limits above.
    """
    for point in range(BAR + 1):
        out[point], out[BAR + 1 + point] = mine[point], theirs[point]
    start, end = len(CHECKERS_ONLY_LIMITS), min(len(out), len(NARDE_LIMITS))
    if end > start:
        my_pips = _encode_side(mine, theirs, out[start:], is_narde)
        their_pips = _encode_side(theirs, mine, out[(start + end) // 2 :], is_narde)
        out[end - 1] = np.maximum(their_pips - my_pips + 93, 0) // 3
    if len(out) > end:
        _encode_narde_plans(mine, theirs, out[end:])
        _encode_narde_plans(theirs, mine, out[(end + len(out)) // 2 :])


def _encode_side(mine: Number, theirs: Number, out: Number, is_narde: bool) -> Number:
    """Write one side's race, blocking and contact inputs into `out`, and return its pip count."""
    pips = outside = occupied = held = walls = blots = blockage = 0 * mine[0]
    for point in range(1, BAR + 1):
        pips = pips + point * mine[point]
        outside = outside + max(point - HOME, 0) * mine[point]
        occupied = occupied | np.minimum(mine[point], 1) << point
        held = held | np.minimum(mine[point] >> 1, 1) << point
    for point in range(1, BAR):
        there = theirs[_NARDE_FACING[point] if is_narde else BAR - point]
        walls = walls | np.minimum(there if is_narde else there >> 1, 1) << point
        blots = blots | np.minimum(there, 1) << point
    min_escapes = 36 + blockage
    for point in range(HOME + 1, BAR + 1):
        escapes = _ESCAPES[(walls << 12 >> point) & 0xFFF]
        blockage = blockage + mine[point] * (36 - escapes)
        min_escapes = np.minimum(min_escapes, escapes)
    last = highest_bit(occupied)
    row, longest = walls & ((1 << last) - 1), 0 * last
    for _ in range(6):
        row, longest = row & row >> 1, longest + np.minimum(row, 1)
    out[0], out[1] = pips // (6 if is_narde else 4), last
    out[2], out[3] = (outside + 3) // 4, longest
    out[4], out[5] = _ESCAPES[(walls << 12 >> last) & 0xFFF] // 2, min_escapes // 2
    out[6] = blockage // (12 if is_narde else 6)
    free = _BOARD & ~walls
    if is_narde:
        _encode_narde_mobility(mine, occupied, free, out[len(_SHARED_LIMITS) :])
    else:
        out[7], out[8] = _shots(occupied, mine[BAR], free, blots & free)
        out[9], out[10] = _count_bits(held & 0x7E), _count_bits(held >> 18)
        out[11] = _count_bits(occupied & ~held & _BOARD)
    return pips


def _encode_narde_mobility(mine: Number, occupied: Number, free: Number, out: Number) -> None:
    """Write narde's mobility inputs into `out`.

    They are the points held, the checkers in the first half of the route, the points that can play
    each die, and the pips that can still be played with each die from 3 to 6.
    """
    out[0], out[1] = _count_bits(occupied), 0 * free
    for point in range(13, BAR):
        out[1] = out[1] + mine[point]
    for die in range(1, 7):
        out[1 + die] = _count_bits(occupied >> die & free)
    for die in range(3, 7):
        steps = 0 * free
        for lowest in range(1, die + 1):
            run = 0 * free
            for point in range(lowest + die, BAR, die):
                run = (free >> (point - die) & 1) * (run + 1)
                steps = steps + run * mine[point]
        out[5 + die] = (steps * die + 7) // 8


def _encode_narde_plans(mine: Number, theirs: Number, out: Number) -> None:
    """Write one side's inputs for spare checkers, timing, the head and delays into `out`.

    A *spare* is a checker that can move without giving up a point. A point *blocks* if an opposing
    checker has yet to pass it.
    """
    occupied = spares = their_points = 0 * mine[0]
    for point in range(1, BAR):
        occupied = occupied | np.minimum(mine[point], 1) << point
        spares = spares | np.minimum(mine[point] >> 1, 1) << point
        their_points = their_points | np.minimum(theirs[point], 1) << point
    free = _BOARD & ~half_turn(their_points)
    blocking = half_turn(((1 << highest_bit(their_points)) - 1) & _BOARD)
    spares = spares | occupied & ~blocking
    for die in range(1, 7):
        out[die - 1] = _count_bits(spares >> die & free)
    rolls, _pips = _shots(spares, 0 * free, free, free & blocking & ~occupied)
    out[6], out[7] = rolls // 2, _count_bits(_spread(spares) & free & blocking & ~occupied)
    out[8] = _count_bits(occupied & blocking)
    timing = 0 * free
    for point in range(4, 13):
        timing = timing + (point - 3) * (mine[point] - ((occupied & blocking) >> point & 1))
    out[9] = (timing + 2) // 3
    closed_exits = 6 - _count_bits(free >> 18 & 0x3F)
    out[10] = mine[BAR - 1] * 36 // np.maximum(36 - closed_exits * closed_exits, 4)
    out[11], out[12] = _delays(mine, free)


def _delays(mine: Number, free: Number) -> tuple[Number, Number]:
    """Return how long the opponent's points delay a side's way home: in all, and at the most.

    A checker's delay is the mean number of dice that it cannot play on the way, in sixteenths.
    """
    d1 = d2 = d3 = d4 = d5 = d6 = total = most = 0 * free  # The delays on the six points ahead.
    for point in range(HOME + 1, BAR):
        exits = _count_bits(free >> (point - 6) & 0x3F)
        delay = (16 * (6 - exits) + d1 + d2 + d3 + d4 + d5 + d6) // np.maximum(exits, 1)
        total = total + mine[point] * delay
        most = np.maximum(most, np.minimum(mine[point], 1) * delay)
        d1, d2, d3, d4, d5, d6 = delay * (free >> point & 1), d1, d2, d3, d4, d5
    return _ROOTS[np.minimum(total >> 1, 1024)], _ROOTS[np.minimum(most << 1, 1024)]


def half_turn(points: Number) -> Number:
    """Convert a set of narde's points to the other side's numbers."""
    return (points >> 12 | (points & 0x1FFE) << 12) & _BOARD


def _spread(points: Number) -> Number:
    """Return the points that are one die away from any of `points`."""
    return points >> 1 | points >> 2 | points >> 3 | points >> 4 | points >> 5 | points >> 6


def _shots(occupied: Number, on_bar: Number, free: Number, blots: Number) -> tuple[Number, Number]:
    """Return how many of 36 rolls hit a blot, and about twice the mean pips lost to a hit.

    The mean is over all rolls, including those that miss.
    """
    hits = sent_back = 0 * free
    for high in range(1, 7):
        for low in range(1, high + 1):
            if high == low:
                reached = _reachable_points(occupied, on_bar, free, (high, high, high, high))
            else:
                reached = _reachable_points(occupied, on_bar, free, (high, low, 0, 0))
                reached = reached | _reachable_points(occupied, on_bar, free, (low, high, 0, 0))
            ways = 1 if high == low else 2
            hits = hits + ways * np.minimum(reached & blots, 1)
            sent_back = sent_back + ways * highest_bit(reached & blots)
    return hits, (sent_back + 17) // 18


def _reachable_points(
    occupied: Number, on_bar: Number, free: Number, dice: tuple[int, ...]
) -> Number:
    """Return the mask of the points that a checker can land on, playing `dice` in order."""
    reached = 0 * free
    for die in dice:
        if die:
            is_entering = np.minimum(on_bar, 1)
            sources = is_entering << BAR | (1 - is_entering) * ((occupied | reached) & _BOARD)
            landed = sources >> die & free
            reached, on_bar = reached | landed, on_bar - is_entering * np.minimum(landed, 1)
    return reached


def _count_bits(mask: Number) -> Number:
    return _BIT_COUNTS[mask & 0x1FFF] + _BIT_COUNTS[mask >> _HALF_BITS]


def highest_bit(mask: Number) -> Number:
    upper = mask >> _HALF_BITS
    return np.maximum(
        _HIGHEST_BITS[mask & 0x1FFF],
        np.minimum(upper, 1) * (_HIGHEST_BITS[upper] + _HALF_BITS),
    )
