"""What a board picture shows. Its words arrive already translated."""

from dataclasses import dataclass
from typing import NamedTuple

from chatbot.render.themes import DEFAULT_THEME
from chatbot.rules.game import Cube
from chatbot.rules.movement import Movement
from chatbot.rules.seats import Pair, Seat


class Side(NamedTuple):
    checkers: bytes
    """Counts in this side's own numbers, as in `Position`."""
    name: str
    stand_in: str = ""
    """Shown in place of a name that the fonts cannot draw."""
    rating: str = ""
    clock: str = ""
    pips: str = ""
    score: str = ""


class Die(NamedTuple):
    face: int
    used: bool = False


class Arrow(NamedTuple):
    """A checker's move, in its own side's numbers."""

    seat: Seat
    source: int
    target: int
    is_draft: bool = False


@dataclass(frozen=True)
class BoardPicture:
    """The first seat plays the light checkers."""

    sides: Pair[Side]
    movement: Movement
    mover: Seat
    """Whose dice these are, and whose numbers the points carry."""
    bottom: Seat = Seat.FIRST
    highlighted: Seat | None = None
    """Who is to act, or has won."""
    heading: str = ""
    dice: tuple[Die, ...] = ()
    cube: Cube | None = None
    double_offered: bool = False
    arrows: tuple[Arrow, ...] = ()
    movable: frozenset[int] = frozenset()
    picked: int | None = None
    reachable: frozenset[int] = frozenset()
    shows_route: bool = False
    """Whether to trace the way from the bottom player's 24 to their home."""
    theme: str = DEFAULT_THEME

    def slot(self, seat: Seat, point: int) -> int:
        """Where a side's point lies, as the bottom player's number for it."""
        return point if seat is self.bottom else self.movement.facing[point]
