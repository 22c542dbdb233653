"""Single steps of a checker, and the reasons why a play can be illegal."""

from typing import NamedTuple, Protocol

from chatbot.refusal import N_, Reason, Refusal
from chatbot.rules.dice import Roll
from chatbot.rules.position import BAR, HOME, OFF, Position


class Illegal(Reason):
    NO_CHECKER = N_("You have no checker on {source}.")
    EMPTY_BAR = N_("You have no checker on the bar.")
    ENTER_FIRST = N_("Your checker on the bar must enter first.")
    BLOCKED = N_("The {target}-point is blocked.")
    NOT_HOME = N_("You cannot bear off until all your checkers are home.")
    HIGHER_CHECKER = N_("A {die} cannot bear off from {source} while you have a higher checker.")
    HEAD = N_("No more checkers may leave the head in this turn.")
    SIX_IN_A_ROW = N_("You cannot make six points in a row until an opposing checker is past them.")
    ENDS_IN_BLOCK = N_(
        "You may pass through six points in a row, but you cannot end your turn holding them "
        "until an opposing checker is past them."
    )
    HIT_AND_RUN = N_(
        "No hit and run in this match: the checker that hit on {source}, in your home, must stay "
        "there for this turn."
    )
    NO_SUCH_POINT = N_("There is no point {point}: they run from 24 to 1.")
    BACKWARDS = N_("Checkers move from 24 down to 1.")
    OTHER_SIDE = N_("Those are your opponent's numbers: you move from 24 down to 1.")
    WRONG_DICE = N_("That does not fit your roll, {roll}.")
    DICE_USED = N_("That does not fit what is left of your roll, {roll}.")
    BOTH_DICE = N_("Both dice can be played, so you must play both.")
    ALL_DICE = N_("You can still play more of your {roll}, so you must keep moving.")
    HIGHER_DIE = N_("Only one die can be played, so it must be the higher.")


class IllegalPlay(Refusal):
    """A play that breaks the rule named by its `reason`."""


class Step(NamedTuple):
    """One checker moved by one die, in the mover's point numbers, including `BAR` and `OFF`."""

    source: int
    target: int
    die: int
    """The die used. When bearing off, it may be more than the distance moved."""
    hits: bool = False
    """Whether it sends a blot to the bar."""


class Movement(Protocol):
    """The rules for moving a checker, which a family of variants shares."""

    @property
    def facing(self) -> tuple[int, ...]:
        """The opponent's number for each of the mover's points."""

    def obstacle(
        self, position: Position, source: int, die: int, start: Position, roll: Roll
    ) -> Illegal | None:
        """Return the rule that forbids moving from `source` by `die`, or None if none does.

        `start` and `roll` are the position and the roll with which the turn began.
        """

    def final_obstacle(self, position: Position, start: Position) -> Illegal | None:
        """Return the rule that forbids ending the turn in `position`, or None if none does."""


def bearing_off_obstacle(mine: bytes, source: int, die: int) -> Illegal | None:
    if any(mine[HOME + 1 :]):
        return Illegal.NOT_HOME
    if die > source and any(mine[source + 1 : HOME + 1]):
        return Illegal.HIGHER_CHECKER
    return None


def move_checker(position: Position, source: int, die: int, movement: Movement) -> Position:
    """Move a checker, sending a blot that it lands on to the bar. No rule is checked."""
    mine, theirs = bytearray(position.mine), position.theirs
    target = source - die if source > die else OFF
    mine[source] -= 1
    mine[target] += 1
    if target and theirs[landing := movement.facing[target]]:
        hit = bytearray(theirs)
        hit[landing] -= 1
        hit[BAR] += 1
        theirs = bytes(hit)
    return Position(bytes(mine), theirs)


def step_from(position: Position, source: int, die: int, movement: Movement) -> Step:
    target = source - die if source > die else OFF
    return Step(source, target, die, bool(target and position.theirs[movement.facing[target]]))
