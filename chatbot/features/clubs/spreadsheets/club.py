"""A club as an export or an import sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from chatbot.formats.spreadsheets.records import Source
from chatbot.identity import CommunityId, MatchId, PlayerId
from chatbot.ranking.fibs import Rating
from chatbot.ratings.store.seasons import Season
from chatbot.ratings.store.standings import Pool
from chatbot.rules.ruleset import Ruleset

_UNMET = Season(CommunityId(0), 1)


class Totals(NamedTuple):
    rating: Rating = Rating()
    wins: int = 0
    losses: int = 0
    is_listed: bool = False

    @property
    def is_blank(self) -> bool:
        """Whether it is unlisted and has no wins or losses, as when all its matches are void."""
        return not (self.wins or self.losses or self.is_listed)


class PastResult(NamedTuple):
    match: MatchId
    winner: PlayerId
    loser: PlayerId
    ended_at: float
    rules: Ruleset
    score: tuple[int, int] | None
    is_rated: bool
    season: Season | None
    """The season in whose ratings it counts, if any."""
    source: Source


@dataclass(frozen=True)
class Club:
    """The defaults describe a community that is not stored yet."""

    seasons: tuple[Season, ...] = (_UNMET,)
    members: frozenset[PlayerId] = frozenset()
    forgotten: frozenset[PlayerId] = frozenset()
    guests: frozenset[PlayerId] = frozenset()
    standings: Mapping[tuple[Pool, PlayerId], Totals] = field(default_factory=dict)
    """Each player's totals in each pool. Within a pool they are in the leaderboard's order."""
    result_count: int = 0
    zone: str = "UTC"
    defaults: str = ""
    last_import: bytes | None = None
    """Changes whenever an import is confirmed, in any club."""
    is_importing: bool = False
    names: Mapping[PlayerId, str] = field(default_factory=dict)
    """Each member's name. A player who has used `/forget` has a placeholder such as `Player 12`."""

    @property
    def host(self) -> CommunityId:
        return self.seasons[-1].community
