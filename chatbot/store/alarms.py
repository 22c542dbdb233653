"""Which matches need attention, and how long each platform is known to have been up."""

from collections.abc import Collection

from sqlalchemy import bindparam, case, insert, or_, select, update

from chatbot.identity import MatchId, Platform
from chatbot.store.database import Transaction
from chatbot.store.schema import heartbeats, matches

_PASSED = select(matches.c.id).where(matches.c.wake_at <= bindparam("now"))
_ANY_PASSED = _PASSED.where(matches.c.clock_platform == bindparam("platform")).limit(1)
_DUE = (
    _PASSED.outerjoin(heartbeats, heartbeats.c.platform == matches.c.clock_platform)
    .where(or_(matches.c.clock_platform.is_(None), heartbeats.c.at >= matches.c.wake_at))
    .order_by(matches.c.wake_at)
)


async def any_passed(tx: Transaction, platform: Platform, now: float) -> bool:
    """Whether a clock there waits for a heartbeat."""
    return bool(await tx.scalar(_ANY_PASSED, {"platform": platform, "now": now}))


async def due(tx: Transaction, now: float) -> list[MatchId]:
    """Matches whose `wake_at` has passed. A running clock waits for its platform's heartbeat."""
    return list(await tx.scalars(_DUE, {"now": now}))


async def snooze(tx: Transaction, match: MatchId, until: float) -> None:
    await tx.execute(update(matches).where(matches.c.id == match).values(wake_at=until))


async def last_beat(tx: Transaction, source: str) -> float:
    """That of a platform, or of one of its shards. Zero if there has been none."""
    return await earliest_beat(tx, [source])


async def earliest_beat(tx: Transaction, sources: Collection[str]) -> float:
    query = select(heartbeats.c.at).where(heartbeats.c.platform.in_(sources))
    beats: list[float] = list(await tx.scalars(query))
    return min(beats) if len(beats) == len(sources) else 0


async def beat(tx: Transaction, source: str, now: float) -> None:
    change = update(heartbeats).where(heartbeats.c.platform == source).values(at=now)
    if not (await tx.execute(change)).rowcount:
        await tx.execute(insert(heartbeats).values(platform=source, at=now))


async def credit(tx: Transaction, platform: Platform, down_since: float, now: float) -> None:
    """Give each running clock on `platform` the part of an outage during which it ran."""
    since = case((matches.c.clock_since > down_since, matches.c.clock_since), else_=down_since)
    await tx.execute(
        update(matches)
        .where(matches.c.wake_at.is_not(None), matches.c.clock_platform == platform)
        .values(
            deadline=matches.c.deadline + (now - since), wake_at=matches.c.wake_at + (now - since)
        )
    )
