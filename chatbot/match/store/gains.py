"""The queries for whom a player's rating points came from, which the global pool limits."""

from sqlalchemy import func, select

from chatbot.db.database import Transaction
from chatbot.identity import PlayerId
from chatbot.match.tables import matches, seats
from chatbot.ranking.limits import ESTABLISHED_AFTER, ESTABLISHED_OPPONENTS, Gains
from chatbot.ratings.store.standings import Standing
from chatbot.ratings.tables import ledger, ratings

_IS_OPPONENT = (seats.c.match_id == ledger.c.match_id) & (seats.c.seat != ledger.c.seat)


async def of(tx: Transaction, standing: Standing, opponent: PlayerId) -> Gains:
    """Return the player's net points from this opponent, and from all newcomers together."""
    own = ledger.c.rating_id == standing.id, ~ledger.c.absorbed
    total = select(func.coalesce(func.sum(ledger.c.change), 0)).where(*own)
    against = total.join_from(ledger, seats, _IS_OPPONENT).where(seats.c.player_id == opponent)
    return Gains(await tx.scalar(against), await tx.scalar(total.where(ledger.c.against_newcomer)))


async def is_newcomer(tx: Transaction, player: PlayerId, now: float) -> bool:
    """Return whether the player's rated play is too recent, or against too few opponents.

    Rated matches of every variant count, but no result from over the board or from a file.
    """
    own = select(ratings.c.id).where(ratings.c.player_id == player)
    was_played = select(matches.c.id).where(matches.c.id == ledger.c.match_id)
    theirs = ledger.c.rating_id.in_(own) & was_played.where(matches.c.report.is_(None)).exists()
    early = select(ledger.c.id).where(theirs, ledger.c.at <= now - ESTABLISHED_AFTER)
    if await tx.scalar(early.limit(1)) is None:
        return True
    met = select(seats.c.player_id).join_from(ledger, seats, _IS_OPPONENT).where(theirs).distinct()
    return len(list(await tx.scalars(met.limit(ESTABLISHED_OPPONENTS)))) < ESTABLISHED_OPPONENTS
