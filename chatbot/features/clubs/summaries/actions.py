"""Turning a community's digest on and off."""

from chatbot.features.clubs.actions import moderator_request
from chatbot.features.clubs.summaries import schedule, weeks
from chatbot.features.clubs.summaries.store import digests
from chatbot.features.clubs.summaries.store.digests import Digest
from chatbot.identity import Origin
from chatbot.match.hooks import Period
from chatbot.match.manager import SessionManager
from chatbot.match.offers import Spot


async def turn_on(manager: SessionManager, origin: Origin, language: str) -> None:
    """Have the digest posted here. If it is already on, it moves here and keeps its week."""
    async with moderator_request(manager, origin) as (change, actor):
        tx, community = change.tx, actor.chat.shared_by
        start = weeks.last_end(change.now, await schedule.zone_of(tx, community))
        before = await digests.get(tx, community)
        last = before.last if before else Period(start, start)
        await digests.save(tx, Digest(Spot.of(actor), language, last))
        await schedule.reschedule(change, community)


async def turn_off(manager: SessionManager, origin: Origin) -> None:
    async with moderator_request(manager, origin) as (change, actor):
        await digests.remove(change.tx, actor.chat.community)
        await schedule.reschedule(change, actor.chat.shared_by)
