"""The rating formula of FIBS, the First Internet Backgammon Server."""

from math import sqrt
from typing import NamedTuple

INITIAL_RATING = 1500.0


class Rating(NamedTuple):
    points: float = INITIAL_RATING
    experience: int = 0
    """The sum of the lengths of the player's rated matches."""

    @property
    def boost(self) -> float:
        """The multiplier K for rating changes, which falls from 5 to 1 as experience grows."""
        return max(1, 5 - self.experience / 100)

    @property
    def is_provisional(self) -> bool:
        return self.boost > 1


def rating_changes(winner: Rating, loser: Rating, length: int) -> tuple[float, float]:
    """Return the rating change of the winner, and that of the loser (a negative number)."""
    upset = 1 / (10 ** ((winner.points - loser.points) * sqrt(length) / 2000) + 1)
    stake = 4 * sqrt(length) * upset
    return stake * winner.boost, -stake * loser.boost
