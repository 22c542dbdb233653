"""What happens in a match. Events record outcomes, so reading them needs no rules."""

from dataclasses import dataclass
from enum import StrEnum, auto

from chatbot.rules.dice import Roll, Throw
from chatbot.rules.movement import Step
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


_ABORTS = Cause.NO_SHOW, Cause.CHAT_LOST, Cause.MODERATOR, Cause.IDLE, Cause.LEFT_EARLY, Cause.FAULT


@dataclass(frozen=True)
class GameBegan:
    """`seat` opens, as `throws` decided: one die for each seat, again after a tie.

    There are no throws where the last game's winner opens.
    """

    seat: Seat
    number: int
    score: Pair[int]
    crawford: bool
    throws: tuple[Throw, ...]


@dataclass(frozen=True)
class Rolled:
    seat: Seat
    roll: Roll


@dataclass(frozen=True)
class Played:
    """A pass has no steps. An automatic play is one that its player was not asked about."""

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
    """A take that doubles again, to `value`, and keeps the cube."""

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
class GameWon:
    seat: Seat
    points: int
    margin: Margin
    victory: Victory


@dataclass(frozen=True)
class MatchEnded:
    """An aborted match has no winner, nor has a session that was stopped at an even score."""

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
    | GameWon
    | MatchEnded
)
