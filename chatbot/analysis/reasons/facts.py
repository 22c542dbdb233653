"""The facts from which a reason is made."""

from enum import Enum, auto
from typing import NamedTuple

from chatbot.analysis.topics import Topic


class Kind(Enum):
    """What a fact is about. Each says what the fact's `best`, `played` and `points` hold.

    A number is given for the position after each play. Rolls are counted out of 36, and the
    mover's own next rolls are counted as if the opponent did not move first.
    """

    HITS = auto()
    """The pips that the opponent loses by being hit, and the points where the best play hits.

    The first point is one where the other play does not.
    """
    HITS_IN_HOME = auto()
    """A point of the mover's home where only the best play hits. It gains time, but few pips."""
    HITS_ELSEWHERE = auto()
    """The point where one play hits and the other does not."""
    SHOTS = auto()
    """The opponent's rolls that can hit."""
    COSTLY_SHOTS = auto()
    """The opponent's rolls that can hit a blot outside the opponent's home."""
    BACK_SHOTS = auto()
    """The opponent's rolls that can hit a blot in the opponent's home."""
    BLOTS = auto()
    """The blots that some roll can hit."""
    PIPS_AT_RISK = auto()
    """The most pips that a blot which can be hit would lose."""
    AWKWARD_ROLLS = auto()
    """The mover's next rolls that must leave a blot in front of an opposing checker."""
    CLEARS_POINT = auto()
    """The rearmost point, which only the best play empties, with opposing checkers to pass."""
    MAKES_POINT = auto()
    """Points that were not held before, and that only the best play holds.

    If it is one point, and gives the best play the stronger home, the figures count home points.
    """
    KEEPS_POINT = auto()
    """Points that were held before, and that only the best play still holds."""
    BETTER_POINT = auto()
    """The point that one play holds and the other does not."""
    ENTRY = auto()
    """The rolls with which an opposing checker on the bar cannot enter."""
    PRIME = auto()
    """The most points in a row in front of an opposing checker, and the best play's points."""
    STARTS_POINT = auto()
    """A point on which only the best play puts a single checker."""
    BUILDERS = auto()
    """The points with a spare checker that is at most 6 pips from the point, which is not held."""
    UNSTACKS = auto()
    """The checkers on a crowded point."""
    BURIED = auto()
    """The checkers that the play adds to the 1-point and the 2-point."""
    PASSED_POINT = auto()
    """The checkers that the play takes past a point of the home which is still to be made."""
    MAKES_ANCHOR = auto()
    """A point in the opponent's home, or their bar point, that only the best play makes."""
    KEEPS_ANCHOR = auto()
    """Such a point that only the best play keeps."""
    BETTER_ANCHOR = auto()
    """The most advanced anchor."""
    ESCAPES = auto()
    """The checkers on points 18 to 24."""
    SPLITS = auto()
    """The points that the back checkers stand on, and which they are after the best play."""
    SPLITS_FOR_SHOT = auto()
    """The same, where the opponent leads and is coming home."""
    REACHES_EDGE = auto()
    """A point from which a 6 jumps an opposing block, in `best`, and that block's points."""
    STAYS_BACK = auto()
    """The rearmost checker's point, which the other play leaves while it is behind in the race."""
    BREAKS_CONTACT = auto()
    """The mover's lead in pips, in `best`. Only the best play ends all contact."""
    KEEPS_CONTACT = auto()
    """The opponent's lead in pips, in `best`. Only the other play ends all contact."""

    HEAD = auto()
    """The checkers on the head, in narde."""
    BLOCKS_HEAD = auto()
    """Points 1 to 6 pips in front of the opponent's head that only the best play holds."""
    HEAD_LANDING = auto()
    """Points 1 to 6 pips in front of the mover's head that only the best play holds."""
    THEIR_BLOCKED_ROLLS = auto()
    """The opponent's rolls that cannot be played in full."""
    OWN_BLOCKED_ROLLS = auto()
    """The mover's next rolls that cannot be played in full."""
    PASSES_BLOCK = auto()
    """The checkers that have yet to pass the opponent's longest block, and that block's points."""
    LEAVES_TRAP = auto()
    """The dice blocked, in `best`, on a point where the best play leaves fewer checkers."""
    LAST_CHECKER = auto()
    """The rearmost checker's point."""
    SPREADS = auto()
    """The points held in front of an opposing checker."""
    SPARES = auto()
    """The points between the head and the home that have more than one checker."""

    OFF = auto()
    """The checkers that the play bears off."""
    OUTSIDE = auto()
    """The checkers that are not yet home."""
    PIPS_TO_HOME = auto()
    """The pips that it takes to bring every checker home."""
    FINISHING_ROLLS = auto()
    """The mover's next rolls that bear off every checker."""
    FILLS_GAP = auto()
    """A point of the home that only the other play leaves empty."""
    WINS_GAMMONS = auto()
    """The chance of winning a gammon."""
    SAVES_GAMMONS = auto()
    """The chance of losing a gammon."""
    SAVES_TRIPLES = auto()
    """The chance of losing a backgammon, or a koks."""

    # For the cube, `best` is a chance, and `played` is the take point where there is one.
    TAKE = auto()
    """The doubled player's chance of winning, which is above the take point."""
    DROP = auto()
    """The doubled player's chance of winning, which is below the take point."""
    CASH = auto()
    """The opponent's chance of winning, which is below their take point."""
    MARKET = auto()
    """The opponent's chance of winning, which is above their take point but may fall below."""
    LAST_CHANCE = auto()
    """The opponent's chance of winning, which is about equal to their take point."""
    TOO_EARLY = auto()
    """The opponent's chance of winning, which is too far above their take point."""
    UNDERDOG = auto()
    """The opponent's chance of winning, in a game that favours them after the double."""
    TOO_GOOD = auto()
    """The chance of winning a gammon, where the opponent should drop."""
    FREE_DOUBLE = auto()
    """Losing this game loses the match, with or without a double."""
    JACOBY = auto()
    """The chance of winning a gammon, which counts only once the cube has been turned."""
    GAMMON_RISK = auto()
    """The doubled player's chance of losing a gammon, which counts after the take."""
    NO_REDOUBLE = auto()
    """The doubled game would win the taker the match, so the cube is of no use to them."""
    GIVES_UP_CUBE = auto()
    """The player who doubles owns the cube."""
    LAST_GAME = auto()
    """A drop loses the match."""
    BEAVER = auto()
    """The doubled player's chance of winning, in a game that favours them once they take."""
    NO_BEAVER = auto()
    """The doubled player's chance of winning, in a game that still favours the doubler."""

    WINS = auto()
    """The chance of winning."""
    NEAR_TAKE_POINT = auto()
    """The doubled player's chance of winning, too near the take point for that to decide."""


_UNSPECIFIC = Kind.WINS, Kind.NEAR_TAKE_POINT
"""What is told when nothing explains the loss."""


class Fact(NamedTuple):
    """One difference between the best choice and the one played. Points are the mover's."""

    kind: Kind
    best: float = 0
    played: float = 0
    points: tuple[int, ...] = ()


class Finding(NamedTuple):
    """A fact that favours a play."""

    weight: float
    """A rough guess at the equity that the fact is worth. It is only for choosing among facts."""
    topic: Topic
    fact: Fact


class Explanation(NamedTuple):
    topic: Topic
    facts: tuple[Fact, ...] = ()
    """What favours the best choice, with the most telling first."""
    concession: Fact | None = None
    """What the best play gives up. In this fact the two plays have changed places."""

    @property
    def is_specific(self) -> bool:
        """Whether it names a cause, and not only the winning chances."""
        return any(fact.kind not in _UNSPECIFIC for fact in self.facts)
