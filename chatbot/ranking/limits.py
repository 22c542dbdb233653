"""Caps on the installation-wide rating points won from one opponent, or from all newcomers."""

from typing import NamedTuple

from chatbot.rules.clock import DAY

FROM_ONE_OPPONENT = 100
FROM_NEWCOMERS = 150
ESTABLISHED_AFTER = 7 * DAY
ESTABLISHED_OPPONENTS = 3
"""How many opponents a player must have met to stop being a newcomer.

Their first rated match must also be `ESTABLISHED_AFTER` seconds old.
"""
_MIN_GAIN = 0.05


class Gains(NamedTuple):
    """A player's net rating gains. Losses are subtracted, so they free up room under the caps."""

    from_opponent: float
    from_newcomers: float


def share_counted(points: float, gains: Gains, *, against_newcomer: bool) -> float:
    """Return the fraction of a win's `points` that fits under the caps, from 0 to 1.

    The loser's loss is scaled by the same fraction.
    """
    room = FROM_ONE_OPPONENT - gains.from_opponent
    if against_newcomer:
        room = min(room, FROM_NEWCOMERS - gains.from_newcomers)
    return min(room / points, 1) if room >= _MIN_GAIN else 0
