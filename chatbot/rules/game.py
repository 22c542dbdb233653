"""The state of one game."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from chatbot.rules.dice import Roll
from chatbot.rules.position import Position
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import Margin


class Cube(NamedTuple):
    """The doubling cube. While it has no owner it is centred, and either player may double."""

    value: int = 1
    owner: Seat | None = None


class Resignation(NamedTuple):
    """An offer by `seat` to lose the game by `margin`."""

    seat: Seat
    margin: Margin


class Phase(Enum):
    """The kind of decision that a game is waiting for."""

    ROLL = auto()
    """The mover is to roll, or else to double."""
    ANSWER = auto()
    """The mover's opponent is to answer a double."""
    PLAY = auto()
    """The mover is to play the roll."""


NOBODY = Pair(False, False)


@dataclass(frozen=True)
class Game:
    """One game of a match, at one moment."""

    number: int
    """The game's number in its match, counted from 1."""
    position: Position
    """The checkers as the mover sees them."""
    mover: Seat
    """Whose turn it is. It stays theirs while their double is being answered."""
    roll: Roll | None = None
    """None until the mover has rolled."""
    cube: Cube = Cube()  # noqa: RUF009
    """An offered double does not change the cube until it is taken."""
    doubled: bool = False
    """Whether the mover has doubled and waits for the answer."""
    crawford: bool = False
    """Whether this is the Crawford game, in which nobody doubles."""
    turns: int = 0
    """The number of plays made so far, by both sides."""
    throws: int = 0
    """The number of dice throws so far, including tied opening throws."""
    resignation: Resignation | None = None
    has_offered: Pair[bool] = NOBODY
    """Who has used their one offer to resign in this turn."""
    is_given: bool = False
    """Whether the roll or the double came with a set-up position, so that no player made it."""

    @property
    def phase(self) -> Phase:
        if self.doubled:
            return Phase.ANSWER
        return Phase.PLAY if self.roll else Phase.ROLL

    @property
    def actor(self) -> Seat:
        """The player who must decide next: the mover, or their opponent after a double."""
        return self.mover.other if self.doubled else self.mover

    @property
    def opener(self) -> Seat:
        """The player who moved first in this game."""
        return self.mover.other if self.turns % 2 else self.mover

    def seen_by(self, seat: Seat) -> Position:
        return self.position if seat is self.mover else self.position.flipped()
