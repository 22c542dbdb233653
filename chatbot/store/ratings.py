"""Rating pools, and the ledger behind every rating."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, and_, func, insert, select, update

from chatbot.identity import CommunityId, MatchId, PlayerId
from chatbot.ranking.fibs import START, Rating
from chatbot.store.database import Transaction
from chatbot.store.schema import ledger, players, pools, ratings


class Pool(NamedTuple):
    """One game's ratings in a community or, without one, in the whole installation."""

    community: CommunityId | None
    variant: str


@dataclass(frozen=True)
class Standing:
    id: int
    player: PlayerId
    name: str
    rating: Rating
    wins: int
    losses: int


class Entry(NamedTuple):
    change: float
    points_after: float


_STANDINGS = select(ratings, players.c.name).join(players).join(pools)


async def lock(tx: Transaction, pool: Pool, *ids: PlayerId) -> dict[PlayerId, Standing]:
    """The players' standings, created if new, and locked in the order of their ids."""
    pool_id = await tx.scalar(select(pools.c.id).where(_is(pool))) or await tx.scalar(
        insert(pools)
        .values(community_id=pool.community, variant=pool.variant)
        .returning(pools.c.id)
    )
    for player in sorted(set(ids) - set(await standings(tx, pool, *ids))):
        await tx.execute(
            insert(ratings).values(
                pool_id=pool_id, player_id=player, points=START, experience=0, wins=0, losses=0
            )
        )
    query = _STANDINGS.where(ratings.c.pool_id == pool_id, ratings.c.player_id.in_(ids))
    rows = await tx.execute(query.order_by(ratings.c.id).with_for_update(of=ratings))
    return {row.player_id: _standing(row) for row in rows}


async def enter(
    tx: Transaction,
    standing: Standing,
    change: float,
    *,
    match: MatchId,
    length: int,
    won: bool,
    now: float,
) -> None:
    """Apply a result to a locked standing. The ledger refuses a second entry for one match."""
    points = standing.rating.points + change
    await tx.execute(
        insert(ledger).values(
            rating_id=standing.id, match_id=match, change=change, points_after=points, at=now
        )
    )
    await tx.execute(
        update(ratings)
        .where(ratings.c.id == standing.id)
        .values(
            points=points,
            experience=standing.rating.experience + length,
            wins=standing.wins + won,
            losses=standing.losses + (not won),
        )
    )


async def standings(tx: Transaction, pool: Pool, *ids: PlayerId) -> dict[PlayerId, Standing]:
    """The standings of those players who have one."""
    rows = await tx.execute(_STANDINGS.where(_is(pool), ratings.c.player_id.in_(ids)))
    return {row.player_id: _standing(row) for row in rows}


async def leaders(tx: Transaction, pool: Pool, count: int) -> list[Standing]:
    query = _STANDINGS.where(_is(pool)).order_by(ratings.c.points.desc(), ratings.c.id)
    return [_standing(row) for row in await tx.execute(query.limit(count))]


async def rank(tx: Transaction, pool: Pool, standing: Standing) -> int:
    """Counted from 1. Equal ratings share a rank."""
    above = _is(pool), ratings.c.points > standing.rating.points
    count = await tx.execute(select(func.count()).select_from(ratings.join(pools)).where(*above))
    return count.scalar_one() + 1


async def entries(tx: Transaction, pool: Pool, match: MatchId) -> dict[PlayerId, Entry]:
    query = select(ratings.c.player_id, ledger.c.change, ledger.c.points_after)
    query = query.join(ledger).join(pools).where(_is(pool), ledger.c.match_id == match)
    return {player: Entry(change, after) for player, change, after in await tx.execute(query)}


def _is(pool: Pool) -> ColumnElement[bool]:
    return and_(pools.c.community_id == pool.community, pools.c.variant == pool.variant)


def _standing(row: Row[Any]) -> Standing:
    rating = Rating(row.points, row.experience)
    return Standing(row.id, row.player_id, row.name, rating, row.wins, row.losses)
