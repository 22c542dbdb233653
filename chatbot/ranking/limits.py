"""How much one opponent, or newcomers together, can add to a rating in the installation's pool."""

from typing import NamedTuple

from chatbot.rules.clock import DAY

FROM_ONE_OPPONENT = 100
FROM_NEWCOMERS = 150
ESTABLISHED_AFTER = 7 * DAY
ESTABLISHED_AGAINST = 3
"""A player is a newcomer until their first rated match is that old, and they have met so many."""
_LEAST = 0.05


class Gains(NamedTuple):
    """A player's points won less their points lost, so that a loss makes room again."""

    from_opponent: float
    from_newcomers: float


def share_counted(points: float, gains: Gains, *, against_newcomer: bool) -> float:
    """The part of a win of `points` that counts, from 0 to 1. The loss is cut alike."""
    room = FROM_ONE_OPPONENT - gains.from_opponent
    if against_newcomer:
        room = min(room, FROM_NEWCOMERS - gains.from_newcomers)
    return min(room / points, 1) if room >= _LEAST else 0
