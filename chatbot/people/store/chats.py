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

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.frozen import replace
from chatbot.identity import Address, ChatId, CommunityId, Place, Platform, PlayerId
from chatbot.people.tables import bans, chats, communities, guests

CHAT_COLUMNS = tuple(
    chats.c["platform", "external_id", "community_id", "lost", "parent", "refusals", "text_until"]
)
"""The columns that `chat_from` reads."""
IS_WRITABLE = chats.c.retry_at.is_(None)


def at_given_address(table: Table) -> ColumnElement[bool]:
    """Return a condition that matches the row whose address is in the statement's parameters.

    Pass the parameters as `Address._asdict` gives them.
    """
    return and_(table.c.platform == bindparam("platform"), table.c.external_id == bindparam("id"))


_CHAT = Prepared(select(chats).where(at_given_address(chats)))
_COMMUNITY = select(communities.c.id).where(at_given_address(communities))
_TO_RETRY = Prepared(select(chats).where(chats.c.retry_at <= bindparam("now")).limit(200))
_SERVER = Prepared(select(communities.c.external_id).join(chats).where(at_given_address(chats)))


@dataclass(frozen=True)
class Chat:
    id: ChatId
    address: Address
    community: CommunityId | None
    is_lost: bool = False
    """Whether it has refused several writes in a row, so its players cannot see their boards."""
    parent: str | None = None
    """The channel that it is a thread of."""
    refusals: int = 0
    """How many writes it has refused since the last one that succeeded."""
    text_until: float | None = None
    """When to try a picture again, if the chat has refused one."""

    @property
    def is_refusing(self) -> bool:
        return self.is_lost or self.refusals > 0

    @property
    def is_private(self) -> bool:
        return self.community is None

    @property
    def shared_by(self) -> CommunityId:
        """Its community. Raises `LookupError` for a private chat."""
        if self.community is None:
            raise LookupError(f"chat {self.id} is private")
        return self.community


async def register(tx: Transaction, place: Place, speaker: PlayerId) -> Chat:
    """Return the place's chat, creating it and its community if they are new.

    A new private chat belongs to `speaker`.
    """
    if chat := await find(tx, place.chat):
        if place.parent and not chat.parent:
            await _change(tx, chat.id, parent=place.parent)
            return replace(chat, parent=place.parent)
        return chat
    platform = place.chat.platform
    community = await find_community(tx, place)
    if place.community and not community:
        new = insert(communities).values(platform=platform, external_id=place.community)
        community = await tx.scalar(new.returning(communities.c.id))
    owner = speaker if place.is_private else None
    return await _create(tx, place.chat, community, owner, place.parent)


async def register_thread(tx: Transaction, channel: Chat, external_id: str) -> Chat:
    address, parent = channel.address._replace(id=external_id), channel.address.id
    return await find(tx, address) or await _create(tx, address, channel.community, None, parent)


async def private_chats_of(tx: Transaction, player: PlayerId) -> list[Chat]:
    rows = await tx.execute(select(chats).where(chats.c.owner_id == player).order_by(chats.c.id))
    return [chat_from(row, row.id) for row in rows]


async def find(tx: Transaction, address: Address) -> Chat | None:
    row = await tx.first(_CHAT, address._asdict())
    return chat_from(row, row.id) if row else None


async def get(tx: Transaction, chat: ChatId) -> Chat:
    return chat_from((await tx.execute(select(chats).where(chats.c.id == chat))).one(), chat)


async def find_community(tx: Transaction, place: Place) -> CommunityId | None:
    if place.community is None:
        return None
    address = Address(place.chat.platform, place.community)
    found: CommunityId | None = await tx.scalar(_COMMUNITY, address._asdict())
    return found


async def owner_of(tx: Transaction, chat: ChatId) -> PlayerId | None:
    """Return the player whose private chat it is, or None for a shared chat."""
    owner: PlayerId | None = await tx.scalar(select(chats.c.owner_id).where(chats.c.id == chat))
    return owner


async def server_of(tx: Transaction, chat: Address) -> str | None:
    """Return the platform's id for the chat's community."""
    server: str | None = await tx.value(_SERVER, chat._asdict())
    return server


async def record_refusal(tx: Transaction, chat: Chat, retry_at: float, *, lost: bool) -> None:
    await _change(tx, chat.id, refusals=chat.refusals + 1, retry_at=retry_at, lost=lost)


async def due_for_retry(tx: Transaction, now: float) -> list[Chat]:
    return [chat_from(row, row.id) for row in await tx.run(_TO_RETRY, {"now": now})]


async def allow_retry(tx: Transaction, chat: ChatId) -> None:
    await _change(tx, chat, retry_at=None)


async def clear_refusals(tx: Transaction, chat: ChatId) -> None:
    await _change(tx, chat, refusals=0, retry_at=None, lost=False)


async def set_text_until(tx: Transaction, chat: ChatId, moment: float | None) -> None:
    await _change(tx, chat, text_until=moment)


async def readdress(tx: Transaction, old: Address, new: Address) -> None:
    """Give a group its new id, both as a chat and as a community."""
    for table in (chats, communities):
        await tx.execute(update(table).where(_has_address(table, old)).values(external_id=new.id))


async def merge(tx: Transaction, kept: Chat, absorbed: Chat) -> None:
    """Move `absorbed`'s bans and guests to `kept`, and delete its chat and community.

    No other row may still refer to them.
    """
    barred = select(bans.c.digest).where(bans.c.community_id == kept.community)
    twice = bans.c.community_id == absorbed.community, bans.c.digest.in_(barred)
    await tx.execute(delete(bans).where(*twice))
    await tx.repoint(
        [bans.c.community_id, guests.c.community_id], absorbed.community, kept.community
    )
    await tx.execute(delete(chats).where(chats.c.id == absorbed.id))
    await tx.execute(delete(communities).where(communities.c.id == absorbed.community))


def chat_id_of(address: Address) -> ScalarSelect[Any]:
    return select(chats.c.id).where(_has_address(chats, address)).correlate(None).scalar_subquery()


def chat_from(row: Row[Any], chat: ChatId) -> Chat:
    address = Address(Platform(row.platform), row.external_id)
    return Chat(chat, address, row.community_id, row.lost, row.parent, row.refusals, row.text_until)


async def _create(
    tx: Transaction,
    address: Address,
    community: CommunityId | None,
    owner: PlayerId | None,
    parent: str | None,
) -> Chat:
    row = {"platform": address.platform, "external_id": address.id, "community_id": community}
    new = insert(chats).values(**row, owner_id=owner, parent=parent)
    created = await tx.execute(new.returning(chats.c.id))
    return Chat(created.scalar_one(), address, community, parent=parent)


async def _change(tx: Transaction, chat: ChatId, **values: object) -> None:
    await tx.execute(update(chats).where(chats.c.id == chat).values(values))


def _has_address(table: Table, address: Address) -> ColumnElement[bool]:
    return and_(table.c.platform == address.platform, table.c.external_id == address.id)
