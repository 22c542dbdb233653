"""What every engine can do."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from chatbot.analysis.options import Chances, CubeEquities
from chatbot.engine.batches import Numbers
from chatbot.engine.stakes import Stakes
from chatbot.rules.match import Match
from chatbot.rules.position import Position


class Values(NamedTuple):
    """A row for each position."""

    chances: Numbers
    equities: Numbers


class Sieve(NamedTuple):
    """The plays that are searched one ply deeper: the best few, if they are close to the best."""

    most: int
    within: float


class Judge(Protocol):
    """Positions are seen by the player who is about to roll. A depth of 1 looks no further."""

    @property
    def sieves(self) -> Sequence[Sieve]:
        """One for each depth after the first."""

    def stakes(self, match: Match) -> Stakes:
        """The mover's, on the scale of this judge's equities."""

    def values(
        self, positions: Sequence[Position], stakes: Stakes, depth: int, origin: Position
    ) -> Values:
        """With the best cube action. The positions follow from the opponent's play at `origin`."""

    def cube(self, position: Position, stakes: Stakes) -> tuple[Chances, CubeEquities]:
        """As deeply as the decision needs."""
