"""The checks and errors for unreadable position IDs and impossible positions."""

from collections.abc import Sequence

from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.dice import Roll
from chatbot.rules.match import Match
from chatbot.rules.position import BAR, CHECKERS, HOME, OFF, Position
from chatbot.rules.variants import NARDE, Variant

MAX_SCORE = 2**15 - 1
"""The largest score or match length that a GNUbg ID can hold."""


class BadId(Reason):
    NEITHER = N_("That is neither an XGID nor a GNUbg ID.")
    TOO_LONG = N_("That is too long for a position ID: the limit is {limit} characters.")
    FIELD_COUNT = N_("An XGID has 10 fields separated by colons, and this one has {count}.")
    BOARD = N_("An XGID's board is 26 letters and dashes, and this one has {count} characters.")
    FIELD = N_("An XGID's {name} field cannot be {value}.")
    NO_DICE = N_("That position has no dice to play.")


class Impossible(Reason):
    TOO_MANY = N_("One side has {count} checkers, and 15 is the most.")
    SHARED_POINT = N_("Both sides have checkers on the mover's {point}-point.")
    WRONG_BAR = N_("A checker is on the other side's bar.")
    NO_BAR = N_("There is no bar in long narde.")
    EMPTY = N_("There are no checkers on the board.")
    BOTH_CLOSED_OUT = N_("Both sides are on the bar against a closed board.")
    ROLLED_AND_DOUBLED = N_("That position has both a roll and an unanswered double.")
    DIE = N_("A die shows 1 to 6, not {face}.")
    SCORE = N_("A score of {score} is not possible in a match to {length}.")


class UnreadableId(Refusal):
    """Text that is not a position ID."""


class ImpossiblePosition(Refusal):
    """A well-formed ID of a position or score that cannot occur in play."""


def checked_position(mine: Sequence[int], theirs: Sequence[int], variant: Variant) -> Position:
    """Build a position, or raise `ImpossiblePosition`.

    Each side is given as its checker counts on its own points 1 to 24, and then on the bar.
    """
    if (most := max(sum(mine), sum(theirs))) > CHECKERS:
        raise ImpossiblePosition(Impossible.TOO_MANY, count=most)
    if most == 0:
        raise ImpossiblePosition(Impossible.EMPTY)
    position = Position.of(dict(enumerate(mine, 1)), dict(enumerate(theirs, 1)))
    for point in range(OFF + 1, BAR):
        if position.mine[point] and position.theirs[variant.movement.facing[point]]:
            raise ImpossiblePosition(Impossible.SHARED_POINT, point=point)
    if variant is NARDE and any(side[BAR] for side in position):
        raise ImpossiblePosition(Impossible.NO_BAR)
    if all(side[BAR] and min(side[1 : HOME + 1]) > 1 for side in position):
        raise ImpossiblePosition(Impossible.BOTH_CLOSED_OUT)
    return position


def checked_roll(one: int, other: int) -> Roll | None:
    """Return the roll, or None for two zeros (not yet rolled). Raises `ImpossiblePosition`."""
    if one == other == 0:
        return None
    for face in (one, other):
        if not 1 <= face <= 6:
            raise ImpossiblePosition(Impossible.DIE, face=face)
    return Roll(one, other)


def checked_score(match: Match) -> Match:
    best, length = max(match.score), match.rules.length
    if best >= (length or MAX_SCORE) or length > MAX_SCORE:
        raise ImpossiblePosition(Impossible.SCORE, score=best, length=length)
    return match
