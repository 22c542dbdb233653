"""The grading of one decision: the equity it lost, and whether it was a mistake."""

from enum import Enum
from typing import NamedTuple

from chatbot.analysis.options import Analysis, Chances, Choice, CubeAction, Option
from chatbot.analysis.topics import Stage, Topic
from chatbot.rules.game import Phase
from chatbot.rules.seats import Seat

_MIN_SPREAD = 0.001
_OBVIOUS_NO_DOUBLE_GAP = 0.16
"""GNU Backgammon's limit for a close cube decision, so that the two count the same ones."""
_HOPELESS_EQUITY = -0.9
_OPTIONS_KEPT = 3


class Severity(Enum):
    """How bad a mistake is. Each value is the smallest equity loss that gets that name."""

    BLUNDER = 0.08
    ERROR = 0.04
    DOUBTFUL = 0.02

    @classmethod
    def of(cls, loss: float) -> "Severity | None":
        return next((severity for severity in cls if loss >= severity.value), None)


class Mistake(NamedTuple):
    analysis: Analysis
    played: Choice

    @property
    def loss(self) -> float:
        return self.analysis.loss(self.played)

    @property
    def seat(self) -> Seat:
        return self.analysis.match.game.actor


class Judgement(NamedTuple):
    """One decision of a match, with what the engine made of it."""

    analysis: Analysis
    """It has only the best few options, and the one that was played."""
    played: Choice
    counts: bool
    """Whether the decision counts towards the player's performance rating (PR)."""
    luck: float
    """The luck of the roll, as an equity."""
    swing: float
    """That luck as a chance of winning the match or, in a session, in points."""
    chance: float
    """The first seat's chance, after the decision, to win the match (in a session, the game)."""
    topic: Topic | None = None
    """The kind of error, if it was a mistake."""

    @property
    def seat(self) -> Seat:
        return self.analysis.match.game.actor

    @property
    def game(self) -> int:
        return self.analysis.match.game.number

    @property
    def stage(self) -> Stage:
        return Stage.of(self.analysis.match)

    @property
    def is_cube(self) -> bool:
        return isinstance(self.played, CubeAction)

    @property
    def loss(self) -> float:
        return self.analysis.loss(self.played)

    @property
    def severity(self) -> Severity | None:
        return Severity.of(self.loss) if self.counts else None

    @property
    def mistake(self) -> Mistake | None:
        return Mistake(self.analysis, self.played) if self.severity else None


def shortened(analysis: Analysis, played: Choice) -> Analysis:
    """Keep only the best few options and the one that was played, rounded as they are stored."""
    kept = dict.fromkeys([*analysis.options[:_OPTIONS_KEPT], analysis.option(played)])
    return analysis._replace(
        options=tuple(
            Option(choice, round(equity, 5), Chances._make(round(each, 4) for each in chances))
            for choice, equity, chances in kept
        )
    )


def counts_towards_pr(analysis: Analysis, played: Choice) -> bool:
    """Return whether a decision counts towards the performance rating (PR).

    It does not if it is forced, if all its options are equal, or if it is an obvious no-double.
    """
    equities = [option.equity for option in analysis.options]
    spread = max(equities) - min(equities)
    if spread < _MIN_SPREAD:
        return False
    if analysis.match.game.phase is not Phase.ROLL or played is CubeAction.DOUBLE:
        return True
    if analysis.best.choice is CubeAction.DOUBLE:
        return True
    return spread < _OBVIOUS_NO_DOUBLE_GAP and analysis.best.equity > _HOPELESS_EQUITY
