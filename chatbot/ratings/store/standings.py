"""Reading the ratings: leaderboards, places and charts."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Integer, Row, ScalarSelect, bindparam, func, select

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.identity import CommunityId, PlayerId
from chatbot.ranking.fibs import INITIAL_RATING, Rating
from chatbot.ratings.tables import ledger, pools, ratings


class Pool(NamedTuple):
    """One variant's ratings in a community's season or, without a community, the installation."""

    community: CommunityId | None
    variant: str
    season: int = 1


@dataclass(frozen=True)
class Standing:
    id: int
    player: PlayerId
    rating: Rating
    wins: int
    losses: int
    is_listed: bool


class Ranked(NamedTuple):
    rank: int
    """The place among listed players, counted from 1. Equal ratings share a place.

    It must not be shown for a standing that is not listed.
    """
    standing: Standing


STANDINGS = select(ratings)
_BEST_FIRST = ratings.c.points.desc(), ratings.c.id.desc()
_OF_PLAYERS = Prepared(
    STANDINGS.join(pools).where(
        ratings.c.player_id.in_(bindparam("ids")),
        pools.c.community_id.is_not_distinct_from(bindparam("community", type_=Integer)),
        pools.c.variant == bindparam("variant"),
        pools.c.season == bindparam("season"),
    ),
    "ids",
)


def pool_id(pool: Pool) -> ScalarSelect[Any]:
    columns = pools.c.community_id, pools.c.variant, pools.c.season
    named = (column == value for column, value in zip(columns, pool, strict=True))
    return select(pools.c.id).where(*named).scalar_subquery()


async def standings(tx: Transaction, pool: Pool, *ids: PlayerId) -> dict[PlayerId, Standing]:
    """Return the standings of those players who have one in the pool."""
    rows = await tx.run(_OF_PLAYERS, {"ids": ids, **pool._asdict()})
    return {row.player_id: standing_from(row) for row in rows}


async def ranked(tx: Transaction, pool: Pool, player: PlayerId | None) -> Ranked | None:
    standing = (await standings(tx, pool, player)).get(player) if player else None
    return Ranked(await size(tx, pool, standing.rating.points) + 1, standing) if standing else None


async def size(tx: Transaction, pool: Pool, above: float = float("-inf")) -> int:
    """Return how many listed players have more points than `above`."""
    counted = select(func.count()).where(*_listed(pool), ratings.c.points > above)
    return int(await tx.scalar(counted))


async def has_listed_players(tx: Transaction, pool: Pool) -> bool:
    return await tx.scalar(select(ratings.c.id).where(*_listed(pool)).limit(1)) is not None


async def page(tx: Transaction, pool: Pool, skip: int, count: int, total: int) -> list[Ranked]:
    """Return `count` places of the leaderboard, after the first `skip`.

    `total` is the pool's `size`. For speed, only the index is scanned, from its nearer end.
    """
    ids = select(ratings.c.id).where(*_listed(pool))
    if skip * 2 <= total:
        ids = ids.order_by(*_BEST_FIRST).offset(skip).limit(count)
    else:
        count = min(count, total - skip)
        ids = ids.order_by(ratings.c.points, ratings.c.id).offset(total - skip - count).limit(count)
    rows = await tx.execute(STANDINGS.where(ratings.c.id.in_(ids)).order_by(*_BEST_FIRST))
    shown = [standing_from(row) for row in rows]
    if not shown:
        return []
    points = [standing.rating.points for standing in shown]
    tied_before = ratings.c.points == points[0], ratings.c.id > shown[0].id
    tied = await tx.execute(select(func.count()).where(*_listed(pool), *tied_before))
    first = skip + 1 - tied.scalar_one()
    places = (skip + index + 1 if index else first for index in map(points.index, points))
    return list(map(Ranked, places, shown))


async def history(tx: Transaction, standing: Standing, count: int) -> list[float]:
    """Return the rating after each of its last `count` changes, oldest first.

    If that is all of them, the starting rating comes first: the usual one, or an imported one.
    """
    own = select(ledger.c.points_after, ledger.c.match_id).where(
        ledger.c.rating_id == standing.id, ~ledger.c.absorbed
    )
    rows = (await tx.execute(own.order_by(ledger.c.id.desc()).limit(count))).all()[::-1]
    began_as_usual = 0 < len(rows) < count and rows[0].match_id is not None
    return [INITIAL_RATING] * began_as_usual + [row.points_after for row in rows]


def standing_from(row: Row[Any]) -> Standing:
    rating = Rating(row.points, row.experience)
    return Standing(row.id, row.player_id, rating, row.wins, row.losses, row.listed)


def _listed(pool: Pool) -> tuple[Any, ...]:
    return ratings.c.pool_id == pool_id(pool), ratings.c.listed == True  # noqa: E712
