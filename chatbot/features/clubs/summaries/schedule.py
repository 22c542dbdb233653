"""Queueing each community's digest when its week ends."""

from chatbot.db.database import Transaction
from chatbot.features.clubs.summaries import weeks
from chatbot.features.clubs.summaries.store import digests
from chatbot.features.clubs.summaries.store.digests import Digest
from chatbot.identity import CommunityId
from chatbot.match.hooks import Period
from chatbot.match.manager import Change
from chatbot.match.store import wakeups
from chatbot.match.store.notices import Kind
from chatbot.messages.zones import UTC
from chatbot.people.store import clubs
from chatbot.people.store.chats import Chat

WAKEUP = "digest"


async def zone_of(tx: Transaction, community: CommunityId | None) -> str:
    return await clubs.timezone_of(tx, community) or UTC


async def due_at(tx: Transaction, digest: Digest) -> float:
    return weeks.end_after(digest.last.until, await zone_of(tx, digest.spot.chat.community))


async def post_if_due(change: Change, number: int) -> None:
    """Queue one digest for all the weeks that have ended since the last one.

    Its figures are read when it is sent, outside the write lock.
    """
    tx, community = change.tx, CommunityId(number)
    digest = await digests.get(tx, community)
    if digest and await due_at(tx, digest) <= change.now:
        end = weeks.last_end(change.now, await zone_of(tx, community))
        await digests.save(tx, digest := digest._replace(last=Period(digest.last.until, end)))
        lifetime = await due_at(tx, digest) - change.now
        await change.announce(Kind.DIGEST, None, [digest.spot], lifetime)
    await reschedule(change, community)


async def reschedule(change: Change, community: CommunityId) -> None:
    """Set or cancel the community's wake-up, after a change of its digest or its time zone."""
    if digest := await digests.get(change.tx, community):
        await wakeups.schedule(change.tx, WAKEUP, community, await due_at(change.tx, digest))
    else:
        await wakeups.cancel(change.tx, WAKEUP, community)


async def reschedule_club(change: Change, community: CommunityId) -> None:
    for each in sorted(await clubs.communities_of(change.tx, community)):
        await reschedule(change, each)


async def merge_chats(change: Change, kept: Chat, absorbed: Chat) -> None:
    await digests.merge_chats(change.tx, kept, absorbed)
    for community in filter(None, (kept.community, absorbed.community)):
        await reschedule(change, community)
