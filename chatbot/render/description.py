"""The description of a board picture. Its text is already translated."""

from dataclasses import dataclass
from typing import NamedTuple

from chatbot.render.themes import DEFAULT_THEME
from chatbot.rules.game import Cube
from chatbot.rules.movement import Movement
from chatbot.rules.seats import Pair, Seat


class Side(NamedTuple):
    checkers: bytes
    """Checker counts in this side's own point numbers, as in `Position`."""
    name: str
    fallback_name: str = ""
    """A fallback for a name that the fonts cannot draw."""
    rating: str = ""
    clock: str = ""
    pips: str = ""
    score: str = ""


class Die(NamedTuple):
    face: int
    used: bool = False


class Arrow(NamedTuple):
    """A checker's move, in its own side's point numbers."""

    seat: Seat
    source: int
    target: int
    is_draft: bool = False


@dataclass(frozen=True)
class BoardPicture:
    """Everything that a board picture shows. The first seat plays the light checkers."""

    sides: Pair[Side]
    movement: Movement
    mover: Seat
    """The player whose dice and point numbers are shown."""
    bottom: Seat = Seat.FIRST
    highlighted: Seat | None = None
    """The player who is to act, or who has won."""
    heading: str = ""
    dice: tuple[Die, ...] = ()
    cube: Cube | None = None
    double_offered: bool = False
    arrows: tuple[Arrow, ...] = ()
    """The moves that led to this position, in the order in which they were made."""
    movable: frozenset[int] = frozenset()
    picked: int | None = None
    reachable: frozenset[int] = frozenset()
    shows_route: bool = False
    """Whether to draw an arrow along the bottom player's route, from their 24-point to home."""
    home_on_left: bool = False
    """Whether the board is mirrored from left to right. Text and dice are not."""
    bar_label: str = "bar"
    off_label: str = "off"
    """The text board's words before the numbers of checkers on the bar and borne off."""
    theme: str = DEFAULT_THEME

    def slot(self, seat: Seat, point: int) -> int:
        """Convert a side's point number to the bottom player's number for the same point."""
        return point if seat is self.bottom else self.movement.facing[point]
