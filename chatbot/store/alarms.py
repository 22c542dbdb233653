"""Which matches need attention, and how long each platform is known to have been up."""

from sqlalchemy import case, insert, or_, select, update

from chatbot.identity import MatchId, Platform
from chatbot.store.database import Transaction
from chatbot.store.schema import heartbeats, matches


async def any_passed(tx: Transaction, now: float) -> bool:
    return bool(await tx.scalar(select(matches.c.id).where(matches.c.wake_at <= now).limit(1)))


async def due(tx: Transaction, now: float) -> list[MatchId]:
    """Matches whose `wake_at` has passed. A running clock waits for its platform's heartbeat."""
    vouched = or_(matches.c.clock_platform.is_(None), heartbeats.c.at >= matches.c.wake_at)
    query = (
        select(matches.c.id)
        .outerjoin(heartbeats, heartbeats.c.platform == matches.c.clock_platform)
        .where(matches.c.wake_at <= now, vouched)
        .order_by(matches.c.wake_at)
    )
    return list(await tx.scalars(query))


async def snooze(tx: Transaction, match: MatchId, until: float) -> None:
    await tx.execute(update(matches).where(matches.c.id == match).values(wake_at=until))


async def last_beat(tx: Transaction, platform: Platform) -> float | None:
    at: float | None = await tx.scalar(
        select(heartbeats.c.at).where(heartbeats.c.platform == platform)
    )
    return at


async def beat(tx: Transaction, platform: Platform, now: float) -> None:
    change = update(heartbeats).where(heartbeats.c.platform == platform).values(at=now)
    if not (await tx.execute(change)).rowcount:
        await tx.execute(insert(heartbeats).values(platform=platform, at=now))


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
