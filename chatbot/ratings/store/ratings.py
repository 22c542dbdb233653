"""Rating pools and the ledger. A rating equals the starting rating plus its ledger rows."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import (
    Row,
    and_,
    bindparam,
    case,
    exists,
    false,
    func,
    insert,
    or_,
    select,
    true,
    update,
)

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.identity import CommunityId, MatchId, PlayerId
from chatbot.people.tables import communities, players
from chatbot.ranking.fibs import INITIAL_RATING
from chatbot.ratings.store.standings import (
    STANDINGS,
    Pool,
    Standing,
    pool_id,
    standing_from,
    standings,
)
from chatbot.ratings.tables import ledger, pools, ratings
from chatbot.rules.seats import Seat


class Kind(StrEnum):
    RESULT = auto()
    VOID = auto()
    LINK = auto()
    IMPORT = auto()
    """A starting rating from a file."""


TOTALS = "experience", "wins", "losses"
_CAUSE = "match_id", "seat", "against_newcomer", "absorbed"
_SEASON = Prepared(select(communities.c.season).where(communities.c.id == bindparam("community")))
_IS_RATING = ratings.c.id == bindparam("rating")
_ADD_TO_TOTALS = (
    update(ratings)
    .where(_IS_RATING)
    .values({name: ratings.c[name] + bindparam(f"more_{name}") for name in TOTALS})
)
_ADD_POINTS = (
    update(ratings)
    .where(_IS_RATING)
    .values(points=ratings.c.points + bindparam("change"))
    .returning(ratings.c.points)
)
_ADD_TO_LEDGER = insert(ledger)
_LOCK = (
    STANDINGS.where(
        ratings.c.pool_id == bindparam("pool"), ratings.c.player_id.in_(bindparam("ids"))
    )
    .order_by(ratings.c.id)
    .with_for_update(of=ratings)
)
_IS_LOCAL = select(pools.c.community_id.is_not(None)).where(pools.c.id == ratings.c.pool_id)
_IS_HIDDEN = func.coalesce(players.c.settings["hidden"].as_boolean(), False) | players.c.delisted
_MAY_BE_LISTED = select(
    and_(players.c.name != "", or_(_IS_LOCAL.correlate(ratings).scalar_subquery(), ~_IS_HIDDEN))
).where(players.c.id == ratings.c.player_id)
_WAS_IMPORTED = exists().where(ledger.c.rating_id == ratings.c.id, ledger.c.kind == Kind.IMPORT)
# With `AND` and `OR`, SQLite would search the whole ledger of every rating.
_IS_LISTED = case(
    (~_MAY_BE_LISTED.scalar_subquery(), false()),
    (ratings.c.wins + ratings.c.losses > 0, true()),
    else_=_WAS_IMPORTED,
)
_RELIST = update(ratings).where(ratings.c.player_id.in_(bindparam("ids"))).values(listed=_IS_LISTED)


class Entry(NamedTuple):
    change: float
    points_after: float


async def current_pool(tx: Transaction, community: CommunityId | None, variant: str) -> Pool:
    if community is None:
        return Pool(None, variant)
    return Pool(community, variant, await tx.value(_SEASON, {"community": community}))


async def has_pools(tx: Transaction, community: CommunityId | None) -> bool:
    return await tx.scalar(select(pools.c.id).where(pools.c.community_id == community)) is not None


async def begin_season(tx: Transaction, community: CommunityId, season: int) -> None:
    await tx.execute(update(communities).where(communities.c.id == community).values(season=season))


async def lock(tx: Transaction, pool: Pool, *ids: PlayerId) -> dict[PlayerId, Standing]:
    """Lock and return the players' standings, creating any that are new. Locks go in id order."""
    number = await tx.scalar(select(pool_id(pool)))
    if number is None:
        named = {"community_id": pool.community, "variant": pool.variant, "season": pool.season}
        number = await tx.scalar(insert(pools).returning(pools.c.id), named)
    for player in sorted(set(ids) - set(await standings(tx, pool, *ids))):
        await tx.execute(
            insert(ratings).values(pool_id=number, player_id=player, points=INITIAL_RATING)
        )
    rows = await tx.execute(_LOCK, {"pool": number, "ids": ids})
    return {row.player_id: standing_from(row) for row in rows}


async def apply_result(
    tx: Transaction,
    standing: Standing,
    change: float,
    match: MatchId,
    seat: Seat,
    *,
    length: int,
    won: bool,
    now: float,
    against_newcomer: bool = False,
) -> None:
    """Apply a result to a locked standing. The ledger refuses a second entry for one match."""
    await add_to_totals(tx, standing.id, experience=length, wins=won, losses=not won)
    cause = {"match_id": match, "seat": seat.value, "against_newcomer": against_newcomer}
    await _apply_change(tx, standing.id, change, Kind.RESULT, now, **cause)


async def entries(
    tx: Transaction, match: MatchId, community: CommunityId | None
) -> dict[Seat, Entry]:
    """Return a match's rating changes by seat: in a community, or for None the installation."""
    rows = await _ledger_rows(tx, match, community)
    return {Seat(r.seat): Entry(r.change, r.points_after) for r in rows if r.kind == Kind.RESULT}


async def void(
    tx: Transaction, match: MatchId, community: CommunityId | None, length: int, now: float
) -> bool:
    """Reverse a match's ledger rows in a community's pool or, for None, the installation's.

    Returns False if there are none, or they are already void. The points of an absorbed row were
    cancelled when the accounts were linked, so only its experience and win or loss are reversed.
    """
    rows = await _ledger_rows(tx, match, community)
    if any(row.kind == Kind.VOID for row in rows):
        return False
    for row in rows:
        won = row.change > 0
        await add_to_totals(tx, row.rating_id, experience=-length, wins=-won, losses=-(not won))
        cause = {name: getattr(row, name) for name in _CAUSE}
        await _apply_change(
            tx, row.rating_id, 0 if row.absorbed else -row.change, Kind.VOID, now, **cause
        )
    return bool(rows)


async def relist(tx: Transaction, *ids: PlayerId) -> None:
    """Recompute which leaderboards these players appear on.

    A rating is listed only if it has a win or a loss, or was imported.
    """
    await tx.execute(_RELIST, {"ids": ids})


async def set_delisted(tx: Transaction, player: PlayerId, delisted: bool) -> None:
    """Take a player off the global leaderboards, or put them back."""
    await tx.execute(update(players).where(players.c.id == player).values(delisted=delisted))
    await relist(tx, player)


async def rated_matches(tx: Transaction, player: PlayerId) -> list[MatchId]:
    query = select(ledger.c.match_id).join(ratings).where(ratings.c.player_id == player)
    results = query.where(ledger.c.kind == Kind.RESULT).distinct().order_by(ledger.c.match_id)
    return list(await tx.scalars(results))


async def _ledger_rows(
    tx: Transaction, match: MatchId, community: CommunityId | None
) -> list[Row[Any]]:
    query = (
        select(ledger).select_from(ledger.join(ratings).join(pools)).order_by(ledger.c.rating_id)
    )
    return list(
        await tx.execute(query.where(ledger.c.match_id == match, pools.c.community_id == community))
    )


async def add_to_totals(tx: Transaction, rating: int, **more: int) -> None:
    added = {f"more_{name}": int(more[name]) for name in TOTALS}
    await tx.execute(_ADD_TO_TOTALS, {"rating": rating, **added})


async def _apply_change(
    tx: Transaction, rating: int, change: float, kind: Kind, now: float, **cause: int
) -> None:
    points = await tx.scalar(_ADD_POINTS, {"rating": rating, "change": change})
    row = {"rating_id": rating, "change": change, "points_after": points, "kind": kind, "at": now}
    await tx.execute(_ADD_TO_LEDGER, {**row, **cause})
