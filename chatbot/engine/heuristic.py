"""A heuristic evaluator: a race in which blots, blocks and made points count as extra pips.

The weights for backgammon were fitted to bgsage's 1-ply evaluations, and rounded. Those for narde
were chosen by reasoning, and not fitted.
"""

from functools import cache

import numpy as np

from chatbot.engine import batches
from chatbot.engine.batches import POINTS, Checkers, Numbers
from chatbot.rules.position import BAR, HOME, OFF
from chatbot.rules.variants import NARDE, Variant

_HALF_A_ROLL = 4
_PIPS_PER_CHECKER = 4
# Of 36 rolls, how many cover each distance from 1 up.
_SHOTS = (11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3)
# What a point is worth to its holder, in pips, from their 1-point up.
_POINT_WORTH = (-4, -1, -1, 3, 7, 8, 3, 3, 2, 2, 1, 2, 4, 3, 2, 2, 3, 3, 0, 7, 6, 4, 5, 1)
_NARDE_POINT_WORTH = (0, 0, 0, 0, 1, 1, 3, 4, 4, 4, 4, 2, 1, 2, 2, 2, 2, 3, 3, 3, 3, 2, 2, 0)


def estimate(checkers: Checkers, variant: Variant) -> Numbers:
    counts = checkers.astype(np.float32)
    contact = batches.in_contact(checkers, variant)[:, None]
    penalty = _narde_contact_penalty(counts) if variant is NARDE else _contact_penalty(counts)
    race = _effective_pips(counts)
    adjusted_pips = race + penalty * contact
    spread = 0.9 * np.sqrt(race.mean(axis=1, keepdims=True))
    spread += contact * race.min(axis=1, keepdims=True) ** 0.5 * (1.5 if variant is NARDE else 3.2)
    on_roll = np.array([_HALF_A_ROLL, -_HALF_A_ROLL])

    def finishes_before(theirs: Numbers) -> Numbers:
        return 0.5 + 0.5 * np.tanh((theirs[:, ::-1] - adjusted_pips + on_roll) / spread / 2)

    first_off = counts @ np.maximum(POINTS - HOME + 1, 0) * 0.85 + 0.7 * penalty * contact + 3
    gammons = finishes_before(first_off)
    out_of_their_home = counts @ np.maximum(POINTS - (BAR - HOME - 1), 0)
    triples = np.minimum(finishes_before(out_of_their_home - 60 * contact), gammons)
    columns = finishes_before(adjusted_pips)[:, 0], gammons[:, 0], triples[:, 0]
    return np.stack([*columns, gammons[:, 1], triples[:, 1]], axis=1)


def _effective_pips(counts: Numbers) -> Numbers:
    """Return each side's pip count, plus the pips that it will waste in bearing off."""
    left = counts[..., OFF + 1 :].sum(axis=-1)
    deep = np.maximum(counts[..., 1:4] - (1, 1, 3), 0) @ (2, 1, 1)
    outside = counts[..., HOME + 1 :].sum(axis=-1)
    pips = counts @ POINTS
    race: Numbers = np.maximum(pips + deep + left / 2, _PIPS_PER_CHECKER * left + pips / 10)
    return race + outside / 2


def _contact_penalty(counts: Numbers) -> Numbers:
    """Return each side's penalty in pips for blots, blocks and stacks, less its points' value."""
    theirs = counts[:, ::-1, ::-1].copy()  # Indexed by my numbers, with their bar at my 0.
    theirs[..., BAR] = 0
    held, their_points = counts[..., 1:BAR] > 1, theirs[..., 1:BAR] > 1
    their_home = their_points[..., -HOME:].sum(axis=-1)
    is_in_the_way = np.maximum.accumulate(theirs > 0, axis=-1)[..., : BAR - 1]
    hit = 1 - np.exp((theirs > 0) @ _log_miss_chances())
    cost = BAR - POINTS[1:BAR] - 6 + their_home[..., None] ** 2
    # The player on roll can still cover or move their blots, so those count for less.
    blots = (hit * cost * (counts[..., 1:BAR] == 1)).sum(axis=-1) * (0.4, 1)
    blocked = (np.minimum(counts, 2) * (their_points @ _in_direct_range()) ** 2).sum(axis=-1)
    points = (held * is_in_the_way) @ _POINT_WORTH
    on_the_bar = counts[..., BAR] * (2.5 + 1.4 * their_home**2)
    buried = counts[..., 1:3] @ (3, 2) * is_in_the_way[..., HOME]
    stacked = np.maximum(counts[..., 1:BAR] - 3, 0).sum(axis=-1)
    penalty: Numbers = blots + 0.35 * blocked + on_the_bar + buried + 3 * stacked - points
    return penalty


def _narde_contact_penalty(counts: Numbers) -> Numbers:
    their_points = counts[:, ::-1][..., NARDE.movement.facing[1:BAR]] > 0
    blocked = (np.sqrt(counts) * (their_points @ _in_direct_range()) ** 2).sum(axis=-1)
    on_the_head = 3 * counts[..., BAR - 1]
    penalty: Numbers = 0.3 * blocked + on_the_head - (counts[..., 1:BAR] > 0) @ _NARDE_POINT_WORTH
    return penalty


@cache
def _log_miss_chances() -> Numbers:
    """Return the log of the chance of a miss, by opposing checker's point and blot's point.

    Both points are in the numbers of the blot's owner.
    """
    distances = POINTS[None, 1:BAR] - POINTS[:, None]
    shots = np.interp(distances, np.arange(1, len(_SHOTS) + 1), _SHOTS, left=0, right=0.5)
    return np.log(1 - shots / 36)


@cache
def _in_direct_range() -> Numbers:
    """Return, by target point and source point, whether a single die covers the distance."""
    distances = POINTS[None, :] - POINTS[1:BAR, None]
    return ((distances >= 1) & (distances <= 6)).astype(np.float32)
