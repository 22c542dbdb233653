"""The state of one game."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from chatbot.rules.dice import Roll
from chatbot.rules.position import Position
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import Margin


class Cube(NamedTuple):
    """The stake, and who may next double it: either player while there is no owner."""

    value: int = 1
    owner: Seat | None = None


class Resignation(NamedTuple):
    """An offer by `seat` to lose the game by `margin`."""

    seat: Seat
    margin: Margin


class Phase(Enum):
    """What a game waits for."""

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
    """Counted from 1 in its match."""
    position: Position
    """As the mover sees it."""
    mover: Seat
    """Whose turn it is. It stays theirs while their double is being answered."""
    roll: Roll | None = None
    """None until the mover has rolled."""
    cube: Cube = Cube()  # noqa: RUF009
    """A double is not on it until it has been taken."""
    doubled: bool = False
    """Whether the mover has doubled and waits for the answer."""
    crawford: bool = False
    """Whether this is the Crawford game, in which nobody doubles."""
    turns: int = 0
    """Plays made so far, by both sides."""
    throws: int = 0
    """Throws taken from the dice so far, opening ties included."""
    resignation: Resignation | None = None
    has_offered: Pair[bool] = NOBODY
    """Who has used their one offer to resign in this turn."""

    @property
    def phase(self) -> Phase:
        if self.doubled:
            return Phase.ANSWER
        return Phase.PLAY if self.roll else Phase.ROLL

    @property
    def actor(self) -> Seat:
        """Whose decision the game waits for."""
        return self.mover.other if self.doubled else self.mover

    def seen_by(self, seat: Seat) -> Position:
        return self.position if seat is self.mover else self.position.flipped()
