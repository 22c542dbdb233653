"""Rating pools and the ledger. A rating equals the starting rating plus its ledger rows."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from sqlalchemy import Row, and_, bindparam, delete, exists, func, insert, or_, select, update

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

_CAUSE = "match_id", "seat", "against_newcomer", "absorbed"
_SEASON = Prepared(select(communities.c.season).where(communities.c.id == bindparam("community")))


class Kind(StrEnum):
    RESULT = auto()
    VOID = auto()
    LINK = auto()
    IMPORT = auto()
    """A starting rating from a file."""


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
    new = insert(pools).values(
        community_id=pool.community, variant=pool.variant, season=pool.season
    )
    number = await tx.scalar(select(pool_id(pool))) or await tx.scalar(new.returning(pools.c.id))
    for player in sorted(set(ids) - set(await standings(tx, pool, *ids))):
        await tx.execute(
            insert(ratings).values(pool_id=number, player_id=player, points=INITIAL_RATING)
        )
    query = STANDINGS.where(ratings.c.pool_id == number, ratings.c.player_id.in_(ids))
    rows = await tx.execute(query.order_by(ratings.c.id).with_for_update(of=ratings))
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
    await _add_to_totals(tx, standing.id, experience=length, wins=won, losses=not won)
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
        await _add_to_totals(tx, row.rating_id, experience=-length, wins=-won, losses=-(not won))
        cause = {name: getattr(row, name) for name in _CAUSE}
        await _apply_change(
            tx, row.rating_id, 0 if row.absorbed else -row.change, Kind.VOID, now, **cause
        )
    return bool(rows)


async def merge(tx: Transaction, kept: PlayerId, absorbed: PlayerId, now: float) -> None:
    """Give `kept` both players' ratings. Where both have one, the more experienced rating stays.

    That rating takes over the other's experience, wins, losses and ledger rows, and one more row
    cancels the sum of those rows.
    """
    theirs = select(ratings).where(ratings.c.player_id.in_([kept, absorbed]))
    staying: dict[int, int] = {}
    for row in (await tx.execute(theirs.order_by(ratings.c.experience.desc(), ratings.c.id))).all():
        if (survivor := staying.setdefault(row.pool_id, row.id)) == row.id:
            continue
        moved = update(ledger).where(ledger.c.rating_id == row.id)
        await tx.execute(moved.values(rating_id=survivor, absorbed=True))
        await tx.execute(delete(ratings).where(ratings.c.id == row.id))
        await _add_to_totals(
            tx, survivor, experience=row.experience, wins=row.wins, losses=row.losses
        )
        points = await tx.scalar(select(ratings.c.points).where(ratings.c.id == survivor))
        cancelling = {
            "rating_id": survivor,
            "change": INITIAL_RATING - row.points,
            "points_after": points,
        }
        await tx.execute(insert(ledger).values(kind=Kind.LINK, at=now, absorbed=True, **cancelling))
    await tx.execute(update(ratings).where(ratings.c.player_id == absorbed).values(player_id=kept))


async def relist(tx: Transaction, *ids: PlayerId) -> None:
    """Recompute which leaderboards these players appear on.

    A rating is listed only if it has a win or a loss, or was imported.
    """
    is_local = select(pools.c.community_id.is_not(None)).where(pools.c.id == ratings.c.pool_id)
    is_hidden = func.coalesce(players.c.settings["hidden"].as_boolean(), False) | players.c.delisted
    allows = and_(
        players.c.name != "", or_(is_local.correlate(ratings).scalar_subquery(), ~is_hidden)
    )
    allowed = select(allows).where(players.c.id == ratings.c.player_id).scalar_subquery()
    imported = exists().where(ledger.c.rating_id == ratings.c.id, ledger.c.kind == Kind.IMPORT)
    listed = and_(or_(ratings.c.wins + ratings.c.losses > 0, imported), allowed)
    await tx.execute(update(ratings).where(ratings.c.player_id.in_(ids)).values(listed=listed))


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


async def _add_to_totals(tx: Transaction, rating: int, **more: int) -> None:
    added = {name: ratings.c[name] + int(value) for name, value in more.items()}
    await tx.execute(update(ratings).where(ratings.c.id == rating).values(added))


async def _apply_change(
    tx: Transaction, rating: int, change: float, kind: Kind, now: float, **cause: int
) -> None:
    moved = update(ratings).where(ratings.c.id == rating).values(points=ratings.c.points + change)
    points = await tx.scalar(moved.returning(ratings.c.points))
    row = {"rating_id": rating, "change": change, "points_after": points, "kind": kind, "at": now}
    await tx.execute(insert(ledger).values(**row, **cause))
