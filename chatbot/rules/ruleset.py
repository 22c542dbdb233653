"""The rules in force for one match."""

from dataclasses import dataclass

from chatbot.rules.variants import BACKGAMMON, Margin, Variant

MAX_LENGTH = 25
SESSION = 0
"""The length of a session: game after game, until a player stops."""


@dataclass(frozen=True)
class Ruleset:
    """What the players agreed. It is taken as given: nothing checks that its rules go together."""

    variant: Variant = BACKGAMMON
    length: int = 1
    """The points that win the match, or `SESSION`."""
    crawford: bool = True
    """Nobody doubles in the first game that a player begins one point from winning."""
    holland: bool = False
    """After the Crawford game, nobody doubles until each side has played two rolls."""
    max_cube: int | None = 64
    """The highest value that the cube may reach, or None for no limit."""
    jacoby: bool = False
    """In a session, gammons count single while the cube is centred."""
    beavers: bool = False
    """In a session, a doubled player may redouble at once and keep the cube."""
    triples: bool = True
    """Whether a backgammon or koks counts three times, in a game that has them."""

    @property
    def is_session(self) -> bool:
        return self.length == SESSION

    @property
    def has_cube(self) -> bool:
        return self.variant.has_cube and self.length != 1

    @property
    def worst_margin(self) -> Margin:
        return Margin.BACKGAMMON if self.triples and self.variant.has_triple else Margin.GAMMON

    def allows_cube(self, value: int) -> bool:
        return self.max_cube is None or value <= self.max_cube
