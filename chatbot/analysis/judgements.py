"""The grading of one decision: the equity it lost, and whether it was a mistake."""

from enum import Enum
from typing import NamedTuple

from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, Choice, CubeAction
from chatbot.rules.game import Phase
from chatbot.rules.seats import Seat

_MIN_SPREAD = 0.001
_OBVIOUS_NO_DOUBLE_GAP = 0.2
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

    def shortened(self) -> "Mistake":
        """Return a copy that keeps only the best few options and the one that was played."""
        options = self.analysis.options
        kept = dict.fromkeys([*options[:_OPTIONS_KEPT], self.analysis.option(self.played)])
        return self._replace(analysis=self.analysis._replace(options=tuple(kept)))


class Judgement(NamedTuple):
    engine: Engine
    seat: Seat
    game: int
    loss: float
    counts: bool
    """Whether the decision counts towards the player's performance rating (PR)."""
    luck: float
    chance: float
    """The first seat's chance, after the decision, to win the match (in a session, the game)."""
    mistake: Mistake | None = None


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
