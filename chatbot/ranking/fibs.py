"""The rating formula of FIBS, the First Internet Backgammon Server."""

from math import sqrt
from typing import NamedTuple

START = 1500.0


class Rating(NamedTuple):
    points: float = START
    experience: int = 0
    """The sum of the lengths of the player's rated matches."""

    @property
    def boost(self) -> float:
        """K: a newcomer's rating moves five times as fast as a regular's."""
        return max(1, 5 - self.experience / 100)

    @property
    def is_provisional(self) -> bool:
        return self.boost > 1


def changes(winner: Rating, loser: Rating, length: int) -> tuple[float, float]:
    """What a match adds to the winner's points, and to the loser's (a negative number)."""
    upset = 1 / (10 ** ((winner.points - loser.points) * sqrt(length) / 2000) + 1)
    stake = 4 * sqrt(length) * upset
    return stake * winner.boost, -stake * loser.boost
