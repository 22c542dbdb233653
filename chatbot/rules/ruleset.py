"""The rules in force for one match."""

from dataclasses import dataclass

from chatbot.rules.dice import Roll
from chatbot.rules.position import Position
from chatbot.rules.turn import Turn
from chatbot.rules.variants import BACKGAMMON, NARDE, Margin, Variant

MAX_LENGTH = 25
SESSION = 0
"""The length of a session: game after game, until a player stops."""


@dataclass(frozen=True)
class Ruleset:
    """The agreed rules of a match. Nothing checks that the options are compatible."""

    variant: Variant = BACKGAMMON
    length: int = 1
    """The points that win the match, or `SESSION`."""
    crawford: bool = True
    """Whether doubling is banned in the first game that a player starts one point from winning."""
    holland: bool = False
    """Whether, after the Crawford game, each side must play two rolls before anybody doubles."""
    max_cube: int | None = 64
    """The highest value that the cube may reach, or None for no limit."""
    jacoby: bool = False
    """Whether gammons count single while the cube is centred. It is meant for sessions."""
    beavers: bool = False
    """Whether a doubled player may redouble at once and keep the cube. It is meant for sessions."""
    triples: bool = True
    """Whether a backgammon (koks in narde) counts triple, in a variant that has triple wins."""
    hit_and_run: bool = True
    """Whether a checker that hits in its own home may move on in that turn. Only for tavla."""
    last_roll: bool = False
    """Whether the player who moved second gets a last roll, to draw the game. Only for narde."""
    pass_block: bool = False
    """Whether an illegal six-block may be made in passing, within a turn. Only for narde."""

    @property
    def is_session(self) -> bool:
        return self.length == SESSION

    @property
    def has_cube(self) -> bool:
        return self.variant.has_cube and self.length != 1

    @property
    def has_last_roll(self) -> bool:
        return self.last_roll and self.variant is NARDE

    @property
    def worst_margin(self) -> Margin:
        return Margin.BACKGAMMON if self.triples and self.variant.has_triple else Margin.GAMMON

    def allows_cube(self, value: int) -> bool:
        return self.max_cube is None or value <= self.max_cube

    def turn(self, position: Position, roll: Roll) -> Turn:
        """Return the turn in which `roll` is played from `position` under these rules."""
        return Turn(position, roll, self.variant, self.hit_and_run, self.pass_block)
