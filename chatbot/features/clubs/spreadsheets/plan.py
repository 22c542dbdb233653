"""All that an import would add to a club, worked out before the write lock is taken."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

from chatbot.features.clubs.spreadsheets.club import Totals
from chatbot.features.clubs.spreadsheets.matching import Entrant, NewGuest
from chatbot.ratings.store.seasons import Season
from chatbot.ratings.store.standings import Pool
from chatbot.rules.terms import Terms


class NewResult(NamedTuple):
    winner: Entrant
    loser: Entrant
    terms: int
    """An index into the plan's `terms`."""
    ended_at: float
    score: tuple[int, int] | None


class Entry(NamedTuple):
    """A row for the ledger."""

    standing: tuple[Pool, Entrant]
    change: float
    points_after: float
    gained: tuple[int, int, int]
    """What it adds to the experience, the wins and the losses."""
    result: int | None = None
    """An index into the plan's `results`, or None for a starting rating."""
    seat: int | None = None


@dataclass
class Summary:
    """What the preview says."""

    ratings: int = 0
    results: int = 0
    rated: int = 0
    """How many of the results change ratings."""
    changes_old_ratings: bool = False
    """Whether any of those is of a player who already has a rating."""
    guests: list[str] = field(default_factory=list)
    known_ratings: int = 0
    known: int = 0
    """How many results are skipped because the club has them."""
    unplayed: int = 0
    undated: int = 0
    default_game: str | None = None
    """The game of the rows that name none, if there are any."""
    default_length: int | None = None
    season: int = 1
    """The number of the club's current season afterwards."""
    has_earlier_seasons: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.ratings or self.results or self.guests)

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()


@dataclass
class Plan:
    season: Season
    """The club's current season afterwards."""
    entrants: list[Entrant]
    summary: Summary
    terms: list[Terms] = field(default_factory=list)
    results: list[NewResult] = field(default_factory=list)
    standings: dict[tuple[Pool, Entrant], Totals] = field(default_factory=dict)
    """The new totals of each rating that changes. Of equal new ratings, the later comes first."""
    entries: list[Entry] = field(default_factory=list)

    @property
    def guests(self) -> list[NewGuest]:
        return [each for each in self.entrants if isinstance(each, NewGuest)]
