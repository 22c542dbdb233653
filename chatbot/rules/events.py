"""What happens in a match. Events record outcomes, so reading them needs no rules."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from chatbot.rules.dice import Roll, Throw
from chatbot.rules.game import Cube
from chatbot.rules.movement import Step
from chatbot.rules.position import Position
from chatbot.rules.seats import Pair, Seat
from chatbot.rules.variants import Margin


class Victory(StrEnum):
    """How a game was won."""

    BORNE_OFF = auto()
    DROPPED = auto()
    RESIGNED = auto()


class Cause(StrEnum):
    """Why a match ended."""

    SCORE = auto()
    GAVE_UP = auto()
    STOPPED = auto()
    TIME = auto()
    NO_SHOW = auto()
    CHAT_LOST = auto()
    MODERATOR = auto()
    IDLE = auto()
    LEFT_EARLY = auto()
    """A player gave up before both had acted."""
    ABANDONED = auto()
    """Only the winner came back to an adjourned match."""
    FAULT = auto()
    """Time ran out while the player's move kept failing on the bot's side."""


FORFEITS = Cause.GAVE_UP, Cause.TIME, Cause.ABANDONED
"""The causes that give a match to one player whatever its score."""
_ABORTS = Cause.NO_SHOW, Cause.CHAT_LOST, Cause.MODERATOR, Cause.IDLE, Cause.LEFT_EARLY, Cause.FAULT


class Start(NamedTuple):
    """How a game that was set up begins. `position` is as the mover sees it."""

    position: Position
    cube: Cube
    turns: int
    """How many plays count as made before it."""
    is_given: bool
    """Whether the next event, a roll or a double, is part of the set-up."""


@dataclass(frozen=True)
class GameBegan:
    """A game began with `seat` to move first.

    `throws` are the opening throws, of one die for each seat, repeated after a tie. There are none
    if the previous game decides who moves first, or if the game is set up and so has a `start`.
    """

    seat: Seat
    number: int
    score: Pair[int]
    crawford: bool
    throws: tuple[Throw, ...]
    start: Start | None = None


@dataclass(frozen=True)
class Rolled:
    seat: Seat
    roll: Roll


@dataclass(frozen=True)
class Played:
    """A play was made. A pass has no steps. `automatic` means that the player was not asked."""

    seat: Seat
    roll: Roll
    steps: tuple[Step, ...]
    automatic: bool = False


@dataclass(frozen=True)
class Doubled:
    seat: Seat
    value: int


@dataclass(frozen=True)
class Took:
    seat: Seat


@dataclass(frozen=True)
class Beavered:
    """A double was taken and at once redoubled to `value`. `seat` keeps the cube."""

    seat: Seat
    value: int


@dataclass(frozen=True)
class Dropped:
    seat: Seat


@dataclass(frozen=True)
class ResignationOffered:
    seat: Seat
    margin: Margin


@dataclass(frozen=True)
class ResignationDeclined:
    seat: Seat


@dataclass(frozen=True)
class LastRollGiven:
    """The player who moved first has borne off every checker, and `seat` has one more turn."""

    seat: Seat


@dataclass(frozen=True)
class GameDrawn:
    """`seat` bore off every checker with the last roll, so the game scores nothing."""

    seat: Seat


@dataclass(frozen=True)
class GameWon:
    seat: Seat
    points: int
    margin: Margin
    victory: Victory


@dataclass(frozen=True)
class MatchEnded:
    """The match ended. `winner` is None if it was aborted, or was a session that ended level."""

    winner: Seat | None
    cause: Cause

    @property
    def is_abort(self) -> bool:
        return self.cause in _ABORTS


Event = (
    GameBegan
    | Rolled
    | Played
    | Doubled
    | Took
    | Beavered
    | Dropped
    | ResignationOffered
    | ResignationDeclined
    | LastRollGiven
    | GameDrawn
    | GameWon
    | MatchEnded
)
