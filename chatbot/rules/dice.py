"""Rolls, and where they come from."""

import hmac
import itertools
from collections.abc import Callable
from dataclasses import dataclass

Throw = tuple[int, int]
"""Two dice as they fell. In an opening throw they are the first and the second seat's."""

Dice = Callable[[int, int], Throw]
"""Gives the throw for a game's number and the throw's number in it, both counted from 1."""

_FAIR_BYTES = 252  # The largest multiple of 6 that a byte can reach.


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
        """One entry for each step that the roll allows."""
        return (self.high,) * 4 if self.is_double else (self.high, self.low)

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"


def seeded_dice(seed: bytes, salt: str) -> Dice:
    """Fair dice that the seed and the salt fix, so that anybody who has both can check them.

    Any bytes and any text will do. The bot's salt is the id of the event that accepted the match.
    """

    def throw(game: int, number: int) -> Throw:
        faces = (
            byte % 6 + 1
            for block in itertools.count()
            for byte in hmac.digest(seed, f"{salt}:{game}:{number}:{block}".encode(), "sha256")
            if byte < _FAIR_BYTES
        )
        return next(faces), next(faces)

    return throw
