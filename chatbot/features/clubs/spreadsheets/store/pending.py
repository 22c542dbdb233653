"""The files that have been previewed, and wait for a moderator to confirm them."""

import zlib
from typing import NamedTuple

from sqlalchemy import delete, insert, select, union

from chatbot.db.database import Transaction
from chatbot.db.statements import delete_some
from chatbot.features.clubs.tables import pending_imports
from chatbot.identity import CommunityId, PlayerId
from chatbot.match.manager import Change
from chatbot.match.tables import matches, seats
from chatbot.people.store import clubs
from chatbot.people.store.chats import Chat
from chatbot.ratings.tables import pools, ratings

_MOST_PER_SENDER = 3


class Pending(NamedTuple):
    community_id: CommunityId
    player_id: PlayerId
    """Who sent the file."""
    data: bytes
    """The file, as `pack` gives it."""
    digest: str
    """A hash of the preview's summary, to check that confirming still has the same effect."""
    expires_at: float


def pack(file: bytes) -> bytes:
    """Compress a file, so that storing and deleting it keep the lock for less time."""
    return zlib.compress(file)


def unpack(data: bytes) -> bytes:
    try:
        return zlib.decompress(data)
    except zlib.error:
        return data  # Revision 0011 stored the file itself.


async def add(tx: Transaction, pending: Pending) -> int:
    """Store a file and return its number. The sender's oldest is dropped if they have too many."""
    theirs = select(pending_imports.c.id).where(pending_imports.c.player_id == pending.player_id)
    oldest = theirs.order_by(pending_imports.c.id.desc()).offset(_MOST_PER_SENDER - 1)
    await tx.execute(delete(pending_imports).where(pending_imports.c.id.in_(oldest)))
    added = insert(pending_imports).returning(pending_imports.c.id)
    return int(await tx.scalar(added, pending._asdict()))


async def get(
    tx: Transaction, number: int, community: CommunityId | None, now: float
) -> Pending | None:
    query = select(*pending_imports.c[Pending._fields]).filter_by(id=number, community_id=community)
    row = (await tx.execute(query.where(pending_imports.c.expires_at >= now))).first()
    return Pending(*row) if row else None


async def drop(tx: Transaction, number: int, community: CommunityId) -> bool:
    """Delete one of the community's files. Returns False if it has none of that number."""
    dropping = delete(pending_imports).filter_by(id=number, community_id=community)
    return bool((await tx.execute(dropping)).rowcount)


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    await change.tx.repoint([pending_imports.c.player_id], absorbed, kept)


async def forget_player(change: Change, player: PlayerId) -> None:
    """Delete the files that the player sent, and those of their clubs, which may name them."""
    await change.tx.execute(delete(pending_imports).where(pending_imports.c.player_id == player))
    if await change.tx.scalar(select(pending_imports.c.id).limit(1)) is None:
        return
    played_in = union(
        select(pools.c.community_id).join(ratings).where(ratings.c.player_id == player),
        select(matches.c.community_id).join(seats).where(seats.c.player_id == player),
    )
    theirs: set[CommunityId] = set()
    for community in (await change.tx.scalars(played_in)).all():
        theirs |= await clubs.communities_of(change.tx, community)
    is_theirs = pending_imports.c.community_id.in_(theirs)
    await change.tx.execute(delete(pending_imports).where(is_theirs))


async def merge_chats(change: Change, kept: Chat, absorbed: Chat) -> None:
    await change.tx.repoint([pending_imports.c.community_id], absorbed.community, kept.community)


async def prune(change: Change) -> bool:
    expired = pending_imports.c.expires_at < change.now
    return await delete_some(change.tx, pending_imports, expired, most=_MOST_PER_SENDER)
