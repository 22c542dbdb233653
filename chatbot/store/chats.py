"""Chats and the communities that they belong to."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Row,
    ScalarSelect,
    Table,
    and_,
    bindparam,
    delete,
    insert,
    select,
    update,
)

from chatbot.identity import Address, ChatId, CommunityId, Place, Platform, PlayerId
from chatbot.store.database import Transaction
from chatbot.store.schema import (
    bans,
    boards,
    chats,
    communities,
    matches,
    notices,
    pools,
    tournaments,
)

CHAT_COLUMNS = chats.c.platform, chats.c.external_id, chats.c.community_id, chats.c.lost
"""What `chat_from` reads."""


def is_given(table: Table) -> ColumnElement[bool]:
    """The row at the address that a statement is run with, as `Address._asdict` gives it."""
    return and_(table.c.platform == bindparam("platform"), table.c.external_id == bindparam("id"))


_CHAT = select(chats).where(is_given(chats))
_COMMUNITY = select(communities.c.id).where(is_given(communities))
_SERVER = select(communities.c.external_id).join(chats).where(is_given(chats))


@dataclass(frozen=True)
class Chat:
    id: ChatId
    address: Address
    community: CommunityId | None
    is_lost: bool
    """The bot may not write there. Nothing is tried until somebody there is heard from again."""

    @property
    def is_private(self) -> bool:
        return self.community is None


async def register(tx: Transaction, place: Place, speaker: PlayerId) -> Chat:
    """A private chat belongs to its `speaker`."""
    if chat := await find(tx, place.chat):
        return chat
    platform = place.chat.platform
    community = await find_community(tx, place)
    if place.community and not community:
        new = insert(communities).values(platform=platform, external_id=place.community)
        community = await tx.scalar(new.returning(communities.c.id))
    return await _create(tx, place.chat, community, speaker if place.is_private else None)


async def register_beside(tx: Transaction, sibling: Chat, external_id: str) -> Chat:
    """Another chat of the same community, such as a channel's thread."""
    address = sibling.address._replace(id=external_id)
    return await find(tx, address) or await _create(tx, address, sibling.community)


async def find(tx: Transaction, address: Address) -> Chat | None:
    row = (await tx.execute(_CHAT, address._asdict())).first()
    return chat_from(row, row.id) if row else None


async def find_community(tx: Transaction, place: Place) -> CommunityId | None:
    if place.community is None:
        return None
    address = Address(place.chat.platform, place.community)
    found: CommunityId | None = await tx.scalar(_COMMUNITY, address._asdict())
    return found


async def server_of(tx: Transaction, chat: Address) -> str | None:
    """The platform's id for the chat's community."""
    server: str | None = await tx.scalar(_SERVER, chat._asdict())
    return server


async def mark_lost(tx: Transaction, chat: ChatId, lost: bool) -> None:
    await tx.execute(update(chats).where(chats.c.id == chat).values(lost=lost))


async def readdress(tx: Transaction, old: Address, new: Address) -> None:
    """Follow a group, which is both a chat and a community, to its new id."""
    for table in (chats, communities):
        await tx.execute(update(table).where(_is(table, old)).values(external_id=new.id))


async def absorb(tx: Transaction, kept: Chat, newcomer: Chat) -> bool:
    """Make one group of two, unless the newcomer already has ratings of its own."""
    if await tx.scalar(select(pools.c.id).where(pools.c.community_id == newcomer.community)):
        return False
    for table in (boards, notices, tournaments):
        await tx.execute(
            update(table).where(table.c.chat_id == newcomer.id).values(chat_id=kept.id)
        )
    barred = select(bans.c.digest).where(bans.c.community_id == kept.community)
    twice = bans.c.community_id == newcomer.community, bans.c.digest.in_(barred)
    await tx.execute(delete(bans).where(*twice))
    for table in (matches, bans):
        moved = update(table).where(table.c.community_id == newcomer.community)
        await tx.execute(moved.values(community_id=kept.community))
    await tx.execute(delete(chats).where(chats.c.id == newcomer.id))
    await tx.execute(delete(communities).where(communities.c.id == newcomer.community))
    return True


def chat_id_of(address: Address) -> ScalarSelect[Any]:
    return select(chats.c.id).where(_is(chats, address)).correlate(None).scalar_subquery()


def chat_from(row: Row[Any], chat: ChatId) -> Chat:
    return Chat(chat, Address(Platform(row.platform), row.external_id), row.community_id, row.lost)


async def _create(
    tx: Transaction, address: Address, community: CommunityId | None, owner: PlayerId | None = None
) -> Chat:
    row = {"platform": address.platform, "external_id": address.id, "community_id": community}
    created = await tx.execute(insert(chats).returning(chats.c.id), row | {"owner_id": owner})
    return Chat(created.scalar_one(), address, community, is_lost=False)


def _is(table: Table, address: Address) -> ColumnElement[bool]:
    return and_(table.c.platform == address.platform, table.c.external_id == address.id)
