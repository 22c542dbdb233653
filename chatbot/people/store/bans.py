"""Who is banned from a community. A ban is a keyed hash, so that it survives `/forget`."""

import hmac
import secrets
from collections.abc import Iterable

from sqlalchemy import delete, insert, select

from chatbot.db import keys
from chatbot.db.database import Transaction
from chatbot.identity import Address, CommunityId
from chatbot.people.store.clubs import communities_with
from chatbot.people.tables import bans

_KEY = "bans"


async def is_barred(tx: Transaction, community: CommunityId, account: Address) -> bool:
    """Return whether any community of this one's club has barred the account."""
    return bool(await barred_among(tx, community, [account]))


async def barred_among(
    tx: Transaction, community: CommunityId, accounts: Iterable[Address]
) -> list[Address]:
    key = await keys.get(tx, _KEY)
    if key is None:
        return []
    digests = {_digest(key, account): account for account in accounts}
    barred = bans.c.community_id.in_(communities_with(community)), bans.c.digest.in_(digests)
    return [digests[digest] for digest in await tx.scalars(select(bans.c.digest).where(*barred))]


async def set_barred(
    tx: Transaction, community: CommunityId, account: Address, barred: bool
) -> None:
    key = await keys.get(tx, _KEY)
    if key is None:
        await keys.put(tx, _KEY, key := secrets.token_bytes(32))
    digest = _digest(key, account)
    await tx.execute(delete(bans).where(bans.c.community_id == community, bans.c.digest == digest))
    if barred:
        await tx.execute(insert(bans).values(community_id=community, digest=digest))


def _digest(key: bytes, account: Address) -> bytes:
    return hmac.digest(key, f"{account.platform}:{account.id}".encode(), "sha256")
