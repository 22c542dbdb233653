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
    ROLL = auto()
    ANSWER = auto()
    PLAY = auto()


NOBODY = Pair(False, False)


@dataclass(frozen=True)
class Game:
    number: int
    position: Position
    """As the mover sees it."""
    mover: Seat
    roll: Roll | None = None
    cube: Cube = Cube()  # noqa: RUF009
    doubled: bool = False
    """Whether the mover has doubled and waits for the answer."""
    crawford: bool = False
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
