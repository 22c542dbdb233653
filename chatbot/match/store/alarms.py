"""The queries for matches whose `wake_at` has passed, and for each platform's heartbeat."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, bindparam, case, false, func, insert, or_, select, update

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.db.tables import heartbeats
from chatbot.identity import MatchId, Platform
from chatbot.match.store import wakeups
from chatbot.match.store.records import Offer, Status
from chatbot.match.tables import boards, matches
from chatbot.people.tables import chats
from chatbot.rules.clock import MINUTE

_MAX_CLOCK_SKEW = 60
"""A heartbeat more seconds than this in the future was stored before the host's clock went back."""
_PAST_WAKE_AT = select(matches.c.id).where(matches.c.wake_at <= bindparam("now"))
_ANY_PAST_WAKE_AT = Prepared(
    _PAST_WAKE_AT.where(matches.c.clock_platform == bindparam("platform")).limit(1)
)
_HAS_HEARTBEAT = heartbeats.c.at.between(matches.c.wake_at, bindparam("latest"))
_DUE = Prepared(
    _PAST_WAKE_AT.outerjoin(heartbeats, heartbeats.c.platform == matches.c.clock_platform)
    .where(or_(matches.c.clock_platform.is_(None), _HAS_HEARTBEAT))
    .order_by(matches.c.wake_at)
)
_OF_SOURCE = heartbeats.c.platform == bindparam("source")
_LAST_BEAT = Prepared(select(heartbeats.c.at).where(_OF_SOURCE))
_BEAT = Prepared(update(heartbeats).where(_OF_SOURCE).returning(heartbeats.c.at))


async def any_past_wake_at(tx: Transaction, platform: Platform, now: float) -> bool:
    """Return whether a match on this platform is past its `wake_at`, and so needs a heartbeat."""
    return bool(await tx.value(_ANY_PAST_WAKE_AT, {"platform": platform, "now": now}))


async def due(tx: Transaction, now: float) -> list[MatchId]:
    """Return the matches whose `wake_at` has passed, the earliest first.

    A match with a running clock is due only once its platform's heartbeat has passed it too.
    """
    return [row.id for row in await tx.run(_DUE, {"now": now, "latest": now + _MAX_CLOCK_SKEW})]


async def has_heartbeat_since(
    tx: Transaction, platform: Platform, moment: float, now: float
) -> bool:
    return moment <= await last_beat(tx, platform) <= now + _MAX_CLOCK_SKEW


async def newest_heartbeat(tx: Transaction) -> float:
    """Return the time of the latest heartbeat on any platform, or zero if there is none."""
    return await tx.scalar(select(func.max(heartbeats.c.at))) or 0


async def postpone(tx: Transaction, match: MatchId, until: float) -> None:
    await tx.execute(update(matches).where(matches.c.id == match).values(wake_at=until))


async def extend_deadline(tx: Transaction, match: MatchId, until: float) -> None:
    """Move a running clock's deadline to `until`, if that is later, without decoding the match."""
    earlier = update(matches).where(matches.c.id == match, matches.c.deadline < until)
    await tx.execute(earlier.values(deadline=until, wake_at=until))


async def last_beat(tx: Transaction, source: str) -> float:
    """Return the time of a platform's or a shard's last heartbeat, or zero if it has none."""
    return await tx.value(_LAST_BEAT, {"source": source}) or 0


async def oldest_heartbeat(tx: Transaction, sources: Collection[str]) -> float:
    """Return the oldest of these sources' last heartbeats, or zero if any source has none."""
    query = select(heartbeats.c.at).where(heartbeats.c.platform.in_(sources))
    beats: list[float] = list(await tx.scalars(query))
    return min(beats) if len(beats) == len(sources) else 0


async def beat(tx: Transaction, source: str, now: float) -> None:
    if not await tx.run(_BEAT, {"source": source, "at": now}):
        await tx.execute(insert(heartbeats).values(platform=source, at=now))


async def set_waits_back(tx: Transaction, platform: Platform, before: float, now: float) -> None:
    """Move short waits back, after the host's clock has gone from `before` to `now`.

    They are the retries of the platform's refusing chats, the queue's entries, and wake-ups.
    """
    refusing = chats.c.platform == platform, chats.c.retry_at.is_not(None)
    retry_at = chats.c.retry_at - (before - now)
    await tx.execute(update(chats).where(*refusing).values(retry_at=retry_at))
    is_queued = matches.c.status == Status.OFFERED, matches.c.offer == Offer.SEEK
    await tx.execute(
        update(matches)
        .where(*is_queued, matches.c.created_at > now)
        .values(created_at=now, wake_at=matches.c.wake_at - matches.c.created_at + now)
    )
    await wakeups.set_back(tx, before, now)


async def add_delay(tx: Transaction, platform: Platform, since: float, now: float) -> None:
    """Extend each running clock on `platform` by the part of a delay during which it ran."""
    await _add_delay(tx, matches.c.clock_platform == platform, since, now)


async def add_delay_of_pages(tx: Transaction, platform: Platform, since: float, now: float) -> None:
    """Extend clocks as `add_delay` does, but only in matches with a player on the web board."""
    is_on_page = matches.c.on_page.is_not(None)
    await _add_delay(tx, (matches.c.clock_platform == platform) & is_on_page, since, now)


async def _add_delay(tx: Transaction, which: ColumnElement[bool], since: float, now: float) -> None:
    """Extend the clocks of the matches that `which` selects.

    One with no warning or deadline in the next ten minutes is left out, to keep the update small.
    """
    started = matches.c.clock_since
    lost = now - case((started > since, started), else_=since)
    await tx.execute(
        update(matches)
        .where(which, matches.c.wake_at < now + 10 * MINUTE, lost > 0)
        .values(deadline=matches.c.deadline + lost, wake_at=matches.c.wake_at + lost)
    )


async def extend_clocks(tx: Transaction, platform: Platform, down_since: float, now: float) -> None:
    """Extend each running clock on `platform` by the part of an outage during which it ran.

    A wait without a deadline (a ready check, an adjournment or an idle match) has its start moved
    too, but never past `now`. So it has at most its whole length left, even though a ready check is
    extended for each platform that shows it.

    If the host's clock has been set back, every player's clock is moved back with it, and so is
    any other wait that seems to start in the future. A ready check then gets its whole length
    again, because the step may hide an outage.
    """
    started, is_check = matches.c.clock_since, matches.c.status == Status.OFFERED
    begins_again = is_check if down_since > now else false()
    since = case((begins_again | (started > down_since), started), else_=down_since)
    shown = select(boards.c.id).join(chats).where(boards.c.match_id == matches.c.id)
    is_check_there = (
        matches.c.clock_platform.is_not(None)
        & is_check
        & shown.where(chats.c.platform == platform).exists()
    )
    is_watched = (
        matches.c.wake_at.is_not(None),
        (matches.c.clock_platform == platform) | is_check_there,
    )
    await tx.execute(
        update(matches)
        .where(*is_watched, or_(since <= now, started > now, matches.c.deadline.is_not(None)))
        .values(
            deadline=matches.c.deadline + (now - since),
            wake_at=matches.c.wake_at + (now - since),
            clock_since=case(
                (started > now, now),
                (matches.c.deadline.is_(None), now - (since - started)),
                else_=started,
            ),
        )
    )
