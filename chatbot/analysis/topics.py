"""The two ways in which errors are sorted: by the stage of the game, and by what went wrong."""

from enum import StrEnum, auto

from chatbot.rules.match import Match
from chatbot.rules.position import BAR, HOME, Position
from chatbot.rules.variants import NARDE, Variant

OPENING_TURNS = 8
"""The opening is each player's first four turns."""


class Stage(StrEnum):
    """A phase of the game. The values are stored."""

    OPENING = auto()
    MIDDLE = auto()
    LATE = auto()
    """There is still contact, but one side has every checker in the last half of its way."""
    RACE = auto()
    """Nobody can be hit or blocked any more. It includes bearing off."""

    @classmethod
    def of(cls, match: Match) -> "Stage":
        game, variant = match.game, match.rules.variant
        if not has_contact(game.position, variant):
            return cls.RACE
        if min(map(rearmost, game.position)) <= 2 * HOME:
            return cls.LATE
        return cls.OPENING if game.turns < OPENING_TURNS else cls.MIDDLE


class Topic(StrEnum):
    """A kind of error. The values are stored."""

    SAFETY = auto()
    HITTING = auto()
    POINTS = auto()
    ANCHORS = auto()
    PRIMES = auto()
    BACK_CHECKERS = auto()
    RACING = auto()
    GAMMONS = auto()
    OTHER = auto()
    """A checker play whose loss no single fact explains."""
    MISSED_DOUBLE = auto()
    WRONG_DOUBLE = auto()
    WRONG_TAKE = auto()
    WRONG_DROP = auto()


CUBE_TOPICS = Topic.MISSED_DOUBLE, Topic.WRONG_DOUBLE, Topic.WRONG_TAKE, Topic.WRONG_DROP


def rearmost(side: bytes) -> int:
    """Return the highest point that holds one of the side's checkers."""
    return len(side.rstrip(b"\0")) - 1


def has_contact(position: Position, variant: Variant) -> bool:
    """Return whether either side can still be hit or blocked."""
    mine, theirs = map(rearmost, position)
    return max(mine, theirs) > 2 * HOME if variant is NARDE else mine + theirs > BAR
