"""Merging two players' ratings. Where both have one in a pool, the more experienced one stays.

It takes over the other's experience, wins, losses and ledger rows, and further rows cancel the
points of those. Every rating equals its ledger after each step.
"""

from typing import Any

from sqlalchemy import Row, bindparam, delete, insert, select, true, update

from chatbot.db.database import Transaction
from chatbot.identity import PlayerId
from chatbot.people.tables import players
from chatbot.ranking.fibs import INITIAL_RATING
from chatbot.ratings.store.ratings import TOTALS, Kind, add_to_totals
from chatbot.ratings.tables import ledger, ratings

_COST_OF_A_RATING = 20
"""The statements for one rating take as long as moving this many ledger rows."""
_OF_PLAYER = select(ratings).where(ratings.c.player_id == bindparam("player"))
_CHANGE = update(ratings).where(ratings.c.id == bindparam("rating"))
_FIRST_ROWS = (
    select(ledger.c.id, ledger.c.change)
    .where(ledger.c.rating_id == bindparam("rating"))
    .order_by(ledger.c.id)
    .limit(bindparam("most"))
)
_MOVE_ROWS = update(ledger).where(ledger.c.id.in_(bindparam("ids"))).values(absorbed=true())


async def hand_over(tx: Transaction, kept: PlayerId, absorbed: PlayerId) -> None:
    """Give `kept` the surviving rating of each pool. `absorb` later merges the other into it."""
    own = await _by_pool(tx, kept)
    gained, displaced = [], []
    for pool, theirs in (await _by_pool(tx, absorbed)).items():
        if pool not in own:
            gained.append(theirs.id)
            continue
        staying, going = sorted((own[pool], theirs), key=lambda row: (-row.experience, row.id))
        await _move_totals(tx, staying, going)
        if staying is theirs:
            gained.append(theirs.id)
            displaced.append(going.id)
    if not displaced:
        await _give(tx, gained, kept)
        return
    # A player can have only one rating in a pool, so swapping two needs a temporary third player.
    third = PlayerId(-absorbed)
    await tx.execute(insert(players).values(id=third, name=""))
    for moved, owner in ((displaced, third), (gained, kept), (displaced, absorbed)):
        await _give(tx, moved, owner)
    await tx.execute(delete(players).where(players.c.id == third))


async def absorb(
    tx: Transaction, kept: PlayerId, absorbed: PlayerId, most: int, now: float
) -> bool:
    """Move up to `most` ledger rows to the ratings of `kept`. Returns whether more may remain."""
    own = await _by_pool(tx, kept)
    for pool, going in (await _by_pool(tx, absorbed)).items():
        if most <= 0:
            return True
        staying = own[pool]
        found = (await tx.execute(_FIRST_ROWS, {"rating": going.id, "most": most + 1})).all()
        rows, is_empty = found[:most], len(found) <= most
        await tx.execute(_MOVE_ROWS, {"ids": [row.id for row in rows], "rating_id": staying.id})
        await _move_totals(tx, staying, going)  # A result may have been voided since `hand_over`.
        moved = going.points - INITIAL_RATING if is_empty else sum(row.change for row in rows)
        cancelling = {"rating_id": staying.id, "change": -moved, "points_after": staying.points}
        await tx.execute(insert(ledger).values(kind=Kind.LINK, at=now, absorbed=True, **cancelling))
        if not is_empty:
            await tx.execute(_CHANGE, {"rating": going.id, "points": going.points - moved})
            return True
        await tx.execute(delete(ratings).where(ratings.c.id == going.id))
        most -= len(rows) + _COST_OF_A_RATING
    return False


async def _by_pool(tx: Transaction, player: PlayerId) -> dict[int, Row[Any]]:
    return {row.pool_id: row for row in await tx.execute(_OF_PLAYER, {"player": player})}


async def _move_totals(tx: Transaction, staying: Row[Any], going: Row[Any]) -> None:
    await add_to_totals(tx, staying.id, **{name: getattr(going, name) for name in TOTALS})
    await tx.execute(_CHANGE, {"rating": going.id, **dict.fromkeys(TOTALS, 0)})


async def _give(tx: Transaction, ids: list[int], player: PlayerId) -> None:
    await tx.execute(update(ratings).where(ratings.c.id.in_(ids)).values(player_id=player))
