"""One decision, judged."""

from enum import Enum
from typing import NamedTuple

from chatbot.analysis.levels import Engine
from chatbot.analysis.options import Analysis, Choice, CubeAction
from chatbot.rules.game import Phase
from chatbot.rules.seats import Seat

_NO_DIFFERENCE = 0.001
_OBVIOUS = 0.2
_HOPELESS = -0.9
_OPTIONS_KEPT = 3


class Severity(Enum):
    """The value is the least loss that earns the name."""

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
        """With only the best few options, and the one that was played."""
        options = self.analysis.options
        kept = dict.fromkeys([*options[:_OPTIONS_KEPT], self.analysis.option(self.played)])
        return self._replace(analysis=self.analysis._replace(options=tuple(kept)))


class Judgement(NamedTuple):
    engine: Engine
    seat: Seat
    game: int
    loss: float
    counts: bool
    luck: float
    chance: float
    """The first seat's of winning the match, or in a session the game, after the decision."""
    mistake: Mistake | None = None


def counts(analysis: Analysis, played: Choice) -> bool:
    """Whether a decision enters a PR: not if it is forced, idle, or an obvious no-double."""
    equities = [option.equity for option in analysis.options]
    spread = max(equities) - min(equities)
    if spread < _NO_DIFFERENCE:
        return False
    if analysis.match.game.phase is not Phase.ROLL or played is CubeAction.DOUBLE:
        return True
    if analysis.best.choice is CubeAction.DOUBLE:
        return True
    return spread < _OBVIOUS and analysis.best.equity > _HOPELESS
