"""The four variants: backgammon, nackgammon, tavla and long narde."""

from dataclasses import dataclass, field, replace
from enum import IntEnum

from chatbot.rules.backgammon import BackgammonMovement, NoHitAndRunMovement
from chatbot.rules.movement import Movement
from chatbot.rules.narde import NardeMovement, PassBlockMovement
from chatbot.rules.position import Position


class Margin(IntEnum):
    """The size of a win, as a multiple of the stake. Tavla and narde call 2 mars, and 3 koks."""

    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


@dataclass(frozen=True)
class Variant:
    """A variant: how its checkers move, where they `start`, and how it is scored."""

    name: str
    movement: Movement = field(repr=False)
    start: Position = field(repr=False)
    has_cube: bool = field(default=True, repr=False)
    has_triple: bool = field(default=True, repr=False)
    opens_by_lot: bool = field(default=False, repr=False)
    """Whether the opening throw only picks who starts, and that player then rolls both dice.

    In such a variant, each later game is started by the previous game's winner.
    """

    def __reduce__(self) -> str:
        """Pickle by the constant's name, so that `is` comparisons work in a worker process."""
        return self.name.upper()


def _both_sides(checkers: dict[int, int]) -> Position:
    return Position.of(checkers, checkers)


BACKGAMMON = Variant("backgammon", BackgammonMovement(), _both_sides({24: 2, 13: 5, 8: 3, 6: 5}))
NACKGAMMON = replace(
    BACKGAMMON, name="nackgammon", start=_both_sides({24: 2, 23: 2, 13: 4, 8: 3, 6: 4})
)
"""Backgammon with four checkers at the back."""
TAVLA = replace(BACKGAMMON, name="tavla", has_cube=False, has_triple=False, opens_by_lot=True)
"""Turkish backgammon: no cube, and no win counts more than double."""
NARDE = Variant("narde", NardeMovement(), _both_sides({24: 15}), has_cube=False, opens_by_lot=True)
"""Long narde: both sides go the same way round, nobody is hit, and there is no cube."""

VARIANTS = {variant.name: variant for variant in (BACKGAMMON, NACKGAMMON, TAVLA, NARDE)}


def movement_of(variant: Variant, hit_and_run: bool, pass_block: bool) -> Movement:
    """Return how checkers move under these options. An option of another variant is ignored."""
    if variant is TAVLA and not hit_and_run:
        return NoHitAndRunMovement()
    if variant is NARDE and pass_block:
        return PassBlockMovement()
    return variant.movement
