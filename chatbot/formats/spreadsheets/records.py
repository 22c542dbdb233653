"""What a club's spreadsheet holds, whether it is being read or written."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from chatbot.rules.variants import Variant


class Record(StrEnum):
    """The kinds of row."""

    SEASON = auto()
    MEMBER = auto()
    RATING = auto()
    RESULT = auto()


class Source(StrEnum):
    ONLINE = auto()
    BOARD = auto()
    IMPORT = auto()


class Name(NamedTuple):
    text: str
    id: str = ""
    """What tells namesakes apart. An export gives the player's number."""


class MemberRow(NamedTuple):
    name: Name
    is_guest: bool = False
    line: int = 0


class RatingRow(NamedTuple):
    name: Name
    season: int | None
    variant: Variant | None
    points: float
    experience: int
    wins: int
    losses: int
    line: int = 0


class ResultRow(NamedTuple):
    """A result. Whatever the file does not say is None."""

    winner: Name
    loser: Name
    played_at: datetime | None
    """Without a time zone, it is in the club's."""
    season: int | None
    variant: Variant | None
    length: int | None
    score: tuple[int, int] | None
    """The winner's points, and the loser's."""
    is_rated: bool
    line: int = 0
    match: int | None = None
    source: Source = Source.IMPORT


@dataclass
class ClubSheet:
    seasons: set[int] = field(default_factory=set)
    """Every season that is named, even one without ratings or results."""
    members: list[MemberRow] = field(default_factory=list)
    ratings: list[RatingRow] = field(default_factory=list)
    results: list[ResultRow] = field(default_factory=list)
    unplayed: int = 0
    """How many pairings were left out: byes, walkovers and those without a winner."""
