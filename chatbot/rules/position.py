"""The position of the checkers on the board."""

from collections.abc import Mapping
from operator import mul
from typing import NamedTuple

OFF = 0
"""The point on which checkers are counted once they are borne off."""
HOME = 6
"""The highest point of a side's home."""
BAR = 25
"""The point from which a checker that was hit must enter."""
CHECKERS = 15


class Position(NamedTuple):
    """The checkers as the mover sees them.

    Each side is 26 counts in that side's own numbers: `OFF`, the points 1 to 24, then `BAR`.
    """

    mine: bytes
    theirs: bytes

    @classmethod
    def of(cls, mine: Mapping[int, int], theirs: Mapping[int, int]) -> "Position":
        """Build a position from `{point: checkers}`. Checkers that are not listed are off.

        Raises `ValueError` for a point outside 1 to `BAR`, a negative count, or a side of more
        than 15. It does not check that the sides keep off each other's points.
        """
        return cls(_side_counts(mine), _side_counts(theirs))

    def flipped(self) -> "Position":
        """Return the same position as the opponent sees it."""
        return Position(self.theirs, self.mine)

    @property
    def pips(self) -> tuple[int, int]:
        """The pip counts of the mover and of the opponent."""
        return _pips(self.mine), _pips(self.theirs)

    @property
    def is_won(self) -> bool:
        """Whether the mover has borne off every checker."""
        return self.mine[OFF] == CHECKERS

    def __repr__(self) -> str:
        mine, theirs = ({p: n for p, n in enumerate(side) if p and n} for side in self)
        return f"Position.of(mine={mine}, theirs={theirs})"


def _side_counts(checkers: Mapping[int, int]) -> bytes:
    if not all(1 <= point <= BAR for point in checkers):
        raise ValueError(f"points run from 1 to 24, and {BAR} is the bar")
    counts = [checkers.get(point, 0) for point in range(1, BAR + 1)]
    if sum(counts) > CHECKERS:
        raise ValueError(f"a side has {CHECKERS} checkers, not {sum(counts)}")
    return bytes([CHECKERS - sum(counts), *counts])


def _pips(side: bytes) -> int:
    return sum(map(mul, side, range(len(side))))
