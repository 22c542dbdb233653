"""The options at one decision, and the equity of each.

An equity is what the player to act can expect from this game, where a single win at the current
cube is 1 and a single loss is -1. In a match, it is their chance of winning the match, converted to
that same scale.
"""

from enum import StrEnum, auto
from typing import NamedTuple

from chatbot.analysis.levels import Engine
from chatbot.formats.notation import sort_plays
from chatbot.rules.match import Match
from chatbot.rules.plays import Play

PLAYS_IN_DEPTH = 5
"""How many plays are searched to the full depth when somebody asks for an analysis."""


class Chances(NamedTuple):
    """Cubeless outcome probabilities. Wins include gammons, and gammons include backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    def flipped(self) -> "Chances":
        win, *margins = self
        return Chances(1 - win, *margins[2:], *margins[:2])


class CubeAction(StrEnum):
    """A cube decision. The values are stored, and printed by the command-line tools."""

    NO_DOUBLE = auto()
    DOUBLE = auto()
    TAKE = auto()
    BEAVER = auto()
    DROP = auto()


Choice = Play | CubeAction


class Option(NamedTuple):
    choice: Choice
    equity: float
    chances: Chances

    def is_for(self, choice: Choice) -> bool:
        """Return whether this option is `choice`. Plays that reach the same position are equal."""
        if isinstance(choice, Play) and isinstance(self.choice, Play):
            return choice.after == self.choice.after
        return choice is self.choice


class CubeEquities(NamedTuple):
    """Equities for the player who may double. A dropped double is always worth 1."""

    no_double: float
    taken: float
    take_point: float | None = None
    """The chance of winning that the opponent needs to take. An older stored analysis has none."""


class Race(NamedTuple):
    """Pip counts and the bear-off table's win chance after the best option, for its player."""

    pips: tuple[int, int]
    win: float


class Analysis(NamedTuple):
    """The options of the player to act in `match`, with the engine's choice first.

    A pass is a play without steps. Before the roll, a player who cannot double has one option.
    """

    match: Match
    engine: Engine
    options: tuple[Option, ...]
    cube: CubeEquities | None = None
    race: Race | None = None

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def unranked_choices(self) -> list[Choice]:
        """The choices in a neutral order, which does not reveal their strength."""
        choices = [option.choice for option in self.options]
        plays = sort_plays(choice for choice in choices if isinstance(choice, Play))
        return [*plays, *(action for action in CubeAction if action in choices)]

    def option(self, choice: Choice) -> Option:
        return next(option for option in self.options if option.is_for(choice))

    def loss(self, choice: Choice) -> float:
        return max(self.best.equity - self.option(choice).equity, 0)
