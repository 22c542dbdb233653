"""The queries for the communities that have turned the digest on."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select

from chatbot.db.database import Transaction
from chatbot.features.clubs.tables import digests
from chatbot.identity import CommunityId
from chatbot.match.hooks import Period
from chatbot.match.offers import Spot
from chatbot.people.store import chats
from chatbot.people.store.chats import Chat


class Digest(NamedTuple):
    spot: Spot
    language: str
    """The language of the moderator who turned it on, for a community that has set none."""
    last: Period
    """The period of the last digest. Until one is sent, an empty period at the first's start."""


async def get(tx: Transaction, community: CommunityId | None) -> Digest | None:
    row = (await tx.execute(select(digests).filter_by(community_id=community))).first()
    if row is None:
        return None
    spot = Spot(await chats.get(tx, row.chat_id), row.topic)
    return Digest(spot, row.language, Period(row.since, row.until))


async def save(tx: Transaction, digest: Digest) -> None:
    (chat, topic), language, last = digest
    await remove(tx, chat.shared_by)
    place = {"community_id": chat.community, "chat_id": chat.id, "topic": topic}
    await tx.execute(insert(digests).values(**place, language=language, **last._asdict()))


async def remove(tx: Transaction, community: CommunityId | None) -> None:
    await tx.execute(delete(digests).filter_by(community_id=community))


async def merge_chats(tx: Transaction, kept: Chat, absorbed: Chat) -> None:
    """If both have a digest, the one of `absorbed` stays, because it was turned on later."""
    if await get(tx, absorbed.community):
        await remove(tx, kept.community)
    await tx.repoint([digests.c.community_id], absorbed.community, kept.community)
    await tx.repoint([digests.c.chat_id], absorbed.id, kept.id)
