"""The interface that every engine implements."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from chatbot.analysis.options import Chances, CubeEquities
from chatbot.engine.batches import Numbers
from chatbot.engine.stakes import Stakes
from chatbot.rules.dice import Roll
from chatbot.rules.match import Match
from chatbot.rules.position import Position


class Values(NamedTuple):
    """Chances and equities, with a row for each position."""

    chances: Numbers
    equities: Numbers


class MoveFilter(NamedTuple):
    """A move filter, which picks the plays to search one ply deeper.

    It keeps at most the best `most` plays, and only those less than `within` behind the best.
    """

    most: int
    within: float
    clear_lead: float = math.inf
    """In a review, the search ends here if the play that was made is this far ahead of the rest."""


class Judge(Protocol):
    """Evaluates positions, as seen by the player about to roll. Depth 1 has no lookahead."""

    @property
    def move_filters(self) -> Sequence[MoveFilter]:
        """The move filters, one for each depth after the first."""

    @property
    def review_filters(self) -> Sequence[MoveFilter]:
        """The move filters for a review, which only has to find what one play lost."""

    def stakes(self, match: Match) -> Stakes:
        """Return the mover's stakes, on the scale of this judge's equities."""

    def values(
        self, positions: Sequence[Position], stakes: Stakes, depth: int, origin: Position
    ) -> Values:
        """Return each position's chances, and its equity with the best cube action.

        The positions are those that the opponent's plays from `origin` lead to.
        """

    def cube(
        self, position: Position, stakes: Stakes, *, has_rolled: bool = False
    ) -> tuple[Chances, CubeEquities]:
        """Return the chances and cube equities, searching as deeply as the decision needs.

        `has_rolled` is for the review of a player who did not double. If that was clearly right,
        it lost nothing whatever the exact figures, so the search may end sooner.
        """

    def luck(self, position: Position, roll: Roll, stakes: Stakes) -> float:
        """Return the equity after `roll` less the mean over all rolls, each played at depth 1."""
