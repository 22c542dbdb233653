"""The queries for the communities that have turned the daily puzzle on."""

from datetime import time
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from chatbot.analysis.puzzles import Problem
from chatbot.db.database import Transaction
from chatbot.features.daily.store.days import encode_problem
from chatbot.features.daily.tables import daily_schedules as schedules
from chatbot.identity import CommunityId
from chatbot.match.offers import Spot
from chatbot.match.store.snapshot import Json
from chatbot.people.store import chats
from chatbot.people.store.chats import Chat
from chatbot.rules.variants import VARIANTS, Variant

_UNPREPARED = select(schedules.c.community_id).where(schedules.c.prepared.is_(None))


class Schedule(NamedTuple):
    spot: Spot
    language: str
    """The language of the moderator who turned it on, for a community that has set none."""
    variant: Variant
    time_of_day: time
    prepared: Json | None = None
    """The next puzzle, in its stored form."""

    def is_at(self, chat: Chat, topic: str | None) -> bool:
        return (self.spot.chat.id, self.spot.topic) == (chat.id, topic)


async def get(tx: Transaction, community: CommunityId | None) -> Schedule | None:
    row = (await tx.execute(select(schedules).filter_by(community_id=community))).first()
    if row is None:
        return None
    spot, time_of_day = Spot(await chats.get(tx, row.chat_id), row.topic), divmod(row.minute, 60)
    return Schedule(spot, row.language, VARIANTS[row.variant], time(*time_of_day), row.prepared)


async def save(tx: Transaction, schedule: Schedule) -> None:
    (chat, topic), language, variant, time_of_day, prepared = schedule
    await remove(tx, chat.shared_by)
    await tx.execute(
        insert(schedules).values(
            community_id=chat.community,
            chat_id=chat.id,
            topic=topic,
            language=language,
            variant=variant.name,
            minute=time_of_day.hour * 60 + time_of_day.minute,
            prepared=prepared,
        )
    )


async def remove(tx: Transaction, community: CommunityId | None) -> None:
    await tx.execute(delete(schedules).filter_by(community_id=community))


async def unprepared(tx: Transaction) -> list[CommunityId]:
    return list(await tx.scalars(_UNPREPARED))


async def prepare(tx: Transaction, community: CommunityId, problem: Problem) -> None:
    """Keep the problem for the next post, unless the community has changed its game meanwhile."""
    variant = problem.analysis.match.rules.variant.name
    change = update(schedules).filter_by(community_id=community, variant=variant)
    await tx.execute(change.values(prepared=encode_problem(problem)))


async def merge_chats(tx: Transaction, kept: Chat, absorbed: Chat) -> None:
    """If both have a schedule, the one of `absorbed` stays, because it was turned on later."""
    if await get(tx, absorbed.community):
        await remove(tx, kept.community)
    await tx.repoint([schedules.c.community_id], absorbed.community, kept.community)
    await tx.repoint([schedules.c.chat_id], absorbed.id, kept.id)
