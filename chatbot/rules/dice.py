"""Rolls, and the seeded dice that produce them."""

import hmac
import itertools
from collections.abc import Callable
from dataclasses import dataclass

Throw = tuple[int, int]
"""Two dice in the order thrown. In an opening throw, the first die is the first seat's."""

Dice = Callable[[int, int], Throw]
"""A function from a game number and a throw number in that game, both from 1, to the throw."""

_UNBIASED_BYTE_LIMIT = 252  # The largest multiple of 6 that a byte can reach.


@dataclass(frozen=True, init=False)
class Roll:
    """Two dice to play. Their order does not matter: `Roll(1, 3) == Roll(3, 1)`.

    Raises `ValueError` unless each shows 1 to 6.
    """

    high: int
    low: int

    def __init__(self, one: int, other: int) -> None:
        if not (1 <= one <= 6 and 1 <= other <= 6):
            raise ValueError(f"a die shows 1 to 6, not {one} and {other}")
        object.__setattr__(self, "high", max(one, other))
        object.__setattr__(self, "low", min(one, other))

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def dice(self) -> tuple[int, ...]:
        """The dice to play, one for each step: four for a double, else the high and the low."""
        return (self.high,) * 4 if self.is_double else (self.high, self.low)

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"


def seeded_dice(seed: bytes, salt: str) -> Dice:
    """Return fair dice determined by the seed and the salt, so anybody with both can check them.

    Any bytes and any text will do. The bot's salt is the id of the event that accepted the match.
    """

    def throw(game: int, number: int) -> Throw:
        faces = (
            byte % 6 + 1
            for block in itertools.count()
            for byte in hmac.digest(seed, f"{salt}:{game}:{number}:{block}".encode(), "sha256")
            if byte < _UNBIASED_BYTE_LIMIT
        )
        return next(faces), next(faces)

    return throw
