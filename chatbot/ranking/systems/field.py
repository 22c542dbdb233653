"""A tournament as its system sees it, and what every system does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from chatbot.identity import MatchId
from chatbot.rules.seats import Pair


class How(StrEnum):
    """How a pairing was decided. The values are stored."""

    PLAYED = auto()
    BOARD = auto()
    """It was played over the board."""
    DIRECTOR = auto()
    BYE = auto()
    NO_SHOW = auto()
    LEFT = auto()
    UNPLAYED = auto()
    """Its deadline passed."""


class Pairing(NamedTuple):
    """Two entrants who meet in a round.

    It names entrants, not players, so that linking two accounts cannot change a result.
    """

    round: int
    slot: int
    entrants: Pair[int | None]
    """The entrants' ids. A bye, or a place that nobody won, is None."""
    match: MatchId | None = None
    winner: int | None = None
    is_decided: bool = False
    how: How | None = None

    @property
    def is_bye(self) -> bool:
        return None in self.entrants

    @property
    def loser(self) -> int | None:
        """The winner's opponent. If nobody won, both are out, and nobody counts as the loser."""
        return self.opponent_of(self.winner) if self.winner is not None else None

    def opponent_of(self, entrant: int) -> int | None:
        return self.entrants.second if self.entrants.first == entrant else self.entrants.first

    def decided(self, winner: int | None, how: How) -> "Pairing":
        return self._replace(winner=winner, is_decided=True, how=how)


@dataclass(frozen=True)
class Field:
    seeds: tuple[int, ...]
    """The entrants, the best seed first."""
    pairings: tuple[Pairing, ...] = ()
    """In the order of their rounds and slots."""
    absent: frozenset[int] = frozenset()
    """The entrants who have left."""
    rounds: int | None = None
    """How many rounds were asked for, where the system allows a choice."""

    @property
    def round(self) -> int:
        return self.pairings[-1].round if self.pairings else 0

    @property
    def is_between_rounds(self) -> bool:
        return all(pairing.is_decided for pairing in self.pairings)


class Place(NamedTuple):
    entrant: int
    wins: int
    losses: int
    buchholz: int | None = None


class System(ABC):
    @abstractmethod
    def round_count(self, field: Field) -> int:
        """Return how many rounds there will be, as far as that is known."""

    @abstractmethod
    def due(self, field: Field) -> Sequence[Pairing]:
        """Return the pairings to add now. With none between rounds, the tournament is over."""

    @abstractmethod
    def champion(self, field: Field) -> int | None:
        """Return the winner of a tournament that is over, if it has one."""

    def is_final(self, field: Field, pairing: Pairing) -> bool:
        return pairing.round == self.round_count(field)

    def dependents(self, field: Field, pairing: Pairing) -> Sequence[Pairing]:
        """Return the pairings that would have other players if this one had another result."""
        return ()


class TableSystem(System):
    """A system in which nobody is knocked out."""

    @abstractmethod
    def table(self, field: Field) -> list[Place]:
        """Rank the entrants. Those who have left come last."""

    def champion(self, field: Field) -> int | None:
        best = self.table(field)[0]
        return best.entrant if best.wins and best.entrant not in field.absent else None
