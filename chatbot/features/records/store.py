"""Each player's results, tallied once as their match ends, so that a profile reads no events."""

from typing import NamedTuple

from sqlalchemy import select, update

from chatbot.analysis.levels import Level
from chatbot.analysis.review import Performance
from chatbot.db.database import Transaction
from chatbot.identity import CommunityId, MatchId, PlayerId
from chatbot.match.tables import matches, seats
from chatbot.ranking.tallies import Tally
from chatbot.rules.seats import Seat


class Outcome(NamedTuple):
    """One finished match, from one player's point of view."""

    variant: str
    community: CommunityId | None
    opponent: PlayerId
    won: bool | None
    """Whether the player won, or None for a session that ended even."""
    tally: Tally
    level: Level | None = None
    """The computer's level, if it was the opponent."""
    performance: Performance | None = None
    """How well the player played, or None until the match has been reviewed."""


async def record(tx: Transaction, match: MatchId, seat: Seat, variant: str, tally: Tally) -> None:
    change = update(seats).where(seats.c.match_id == match, seats.c.seat == seat.value)
    await tx.execute(change.values(tally={"variant": variant, **tally._asdict()}))


async def of_player(tx: Transaction, player: PlayerId) -> list[Outcome]:
    """Return the outcome of each of the player's finished matches, oldest first."""
    other = seats.alias()
    query = (
        select(seats.c.seat, seats.c.tally, seats.c.performance, other.c.player_id)
        .add_columns(matches.c.winner, matches.c.community_id, matches.c.level)
        .join_from(seats, matches)
        .join(other, (other.c.match_id == seats.c.match_id) & (other.c.seat != seats.c.seat))
        .where(seats.c.player_id == player, seats.c.tally.is_not(None))
        .order_by(matches.c.ended_at, matches.c.id)
    )
    return [
        Outcome(
            tally.pop("variant"),
            community,
            opponent,
            None if winner is None else winner == seat,
            Tally(**tally),
            level and Level(level),
            performance and Performance(**performance),
        )
        for seat, tally, performance, opponent, winner, community, level in await tx.execute(query)
    ]
