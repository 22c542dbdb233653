"""The games, as data."""

from dataclasses import dataclass, field
from enum import IntEnum

from chatbot.rules.backgammon import BackgammonMovement
from chatbot.rules.movement import Movement
from chatbot.rules.position import Position


class Margin(IntEnum):
    """How heavily a game is lost, as a multiple of the stake."""

    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


@dataclass(frozen=True)
class Variant:
    name: str
    movement: Movement = field(repr=False)
    start: Position = field(repr=False)


_STANDARD = {24: 2, 13: 5, 8: 3, 6: 5}

BACKGAMMON = Variant("backgammon", BackgammonMovement(), Position.of(_STANDARD, _STANDARD))

VARIANTS = {variant.name: variant for variant in (BACKGAMMON,)}
