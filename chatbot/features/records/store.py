"""Each player's results, tallied once as their match ends, so that a profile reads no events."""

from typing import Any, NamedTuple

from sqlalchemy import Row, select, update

from chatbot.analysis.levels import AnyLevel, stored_level
from chatbot.analysis.review import Performance
from chatbot.db.database import Transaction
from chatbot.identity import CommunityId, MatchId, PlayerId
from chatbot.match.store import matches as match_store
from chatbot.match.store.records import Status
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
    level: AnyLevel | None = None
    """The computer's level, if it was the opponent."""
    performance: Performance | None = None
    """How well the player played, or None until the match has been reviewed."""
    is_over_the_board: bool = False
    is_forfeit: bool = False


async def record(tx: Transaction, match: MatchId, seat: Seat, variant: str, tally: Tally) -> None:
    change = update(seats).where(seats.c.match_id == match, seats.c.seat == seat.value)
    await tx.execute(change.values(tally={"variant": variant, **tally._asdict()}))


async def of_player(tx: Transaction, player: PlayerId) -> list[Outcome]:
    """Return the outcome of each of the player's finished matches, oldest first.

    Results from over the board are among them, unless they are void.
    """
    other = seats.alias()
    was_played = seats.c.tally.is_not(None) & matches.c.report.is_(None)
    query = (
        select(seats.c.seat, seats.c.tally, seats.c.performance, other.c.player_id)
        .add_columns(*matches.c["id", "winner", "community_id", "level"])
        .add_columns(match_store.is_valid_report(), match_store.is_forfeit())
        .join_from(seats, matches)
        .join(other, (other.c.match_id == seats.c.match_id) & (other.c.seat != seats.c.seat))
        .where(seats.c.player_id == player, was_played | match_store.is_valid_report())
        .order_by(matches.c.ended_at, matches.c.id)
    )
    rows = (await tx.execute(query)).all()
    tallies = {row.id: row.tally for row in rows if row.tally}
    if any(row.id not in tallies for row in rows):  # An imported result has no tally.
        for stored in await match_store.of_player(tx, player, [Status.RECORDED]):
            tallies.setdefault(stored.id, {"variant": stored.terms.rules.variant.name})
    return [_outcome(row, **tallies[row.id]) for row in rows if row.id in tallies]


def _outcome(row: Row[Any], variant: str, **counts: int) -> Outcome:
    is_over_the_board, is_forfeit = list(row)[-2:]
    return Outcome(
        variant,
        row.community_id,
        row.player_id,
        None if row.winner is None else row.winner == row.seat,
        Tally(**counts),
        row.level and stored_level(row.level),
        row.performance and Performance(**row.performance),
        is_over_the_board,
        is_forfeit,
    )
