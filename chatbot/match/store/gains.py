"""The queries for whom a player's rating points came from, which the global pool limits."""

from sqlalchemy import Integer, bindparam, false, func, select

from chatbot.db.database import Transaction
from chatbot.identity import PlayerId
from chatbot.match.tables import matches, seats
from chatbot.people.tables import mergers
from chatbot.ranking.limits import ESTABLISHED_AFTER, ESTABLISHED_OPPONENTS, Gains
from chatbot.ratings.store.standings import Standing
from chatbot.ratings.tables import ledger, ratings

_TOTAL = select(func.coalesce(func.sum(ledger.c.change), 0)).where(
    ledger.c.rating_id == bindparam("rating"), ledger.c.absorbed == false()
)
_OPPONENT = bindparam("opponent", type_=Integer)
# During a link, some of the opponent's seats still belong to the player who is being absorbed.
_OPPONENTS_IDS = select(mergers.c.absorbed_id).filter_by(kept_id=_OPPONENT).union(select(_OPPONENT))
_OPPONENTS_MATCHES = select(seats.c.match_id).where(seats.c.player_id.in_(_OPPONENTS_IDS))
_FROM_OPPONENT = _TOTAL.where(ledger.c.match_id.in_(_OPPONENTS_MATCHES))
_FROM_NEWCOMERS = _TOTAL.where(ledger.c.against_newcomer)
_WAS_PLAYED = select(matches.c.id).where(
    matches.c.id == ledger.c.match_id, matches.c.report.is_(None)
)
_IS_THEIRS = _WAS_PLAYED.exists() & ledger.c.rating_id.in_(
    select(ratings.c.id).where(ratings.c.player_id == bindparam("player"))
)
_ANY_EARLY = select(ledger.c.id).where(_IS_THEIRS, ledger.c.at <= bindparam("before")).limit(1)
_KNOWN = seats.alias()
_AGAINST_KNOWN = select(_KNOWN.c.match_id).where(_KNOWN.c.player_id.in_(bindparam("known")))
# It reads only indexes to pass over the thousands of matches that two friends may have played.
_MORE_OPPONENTS = (
    select(seats.c.player_id)
    .join_from(ledger, seats, seats.c.match_id == ledger.c.match_id)
    .where(_IS_THEIRS, ledger.c.match_id.not_in(_AGAINST_KNOWN))
    .where(seats.c.player_id + 0 != bindparam("player"))
    .limit(50)
)


async def of(tx: Transaction, standing: Standing, opponent: PlayerId) -> Gains:
    """Return the player's net points from this opponent, and from all newcomers together."""
    against = await tx.scalar(_FROM_OPPONENT, {"rating": standing.id, "opponent": opponent})
    return Gains(against, await tx.scalar(_FROM_NEWCOMERS, {"rating": standing.id}))


async def is_newcomer(tx: Transaction, player: PlayerId, now: float) -> bool:
    """Return whether the player's rated play is too recent, or against too few opponents.

    Rated matches of every variant count, but no result from over the board or from a file.
    """
    if await tx.scalar(_ANY_EARLY, {"player": player, "before": now - ESTABLISHED_AFTER}) is None:
        return True
    known: set[PlayerId] = set()
    while len(known) < ESTABLISHED_OPPONENTS:
        if not (
            more := set(await tx.scalars(_MORE_OPPONENTS, {"player": player, "known": [*known]}))
        ):
            return True
        known |= more
    return False
