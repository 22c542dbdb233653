"""Merging two players into one, and erasing a player's personal data."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, insert, select, update

from chatbot.db.database import Transaction
from chatbot.db.statements import StartsWith
from chatbot.db.tables import receipts
from chatbot.identity import Address, Platform, PlayerId
from chatbot.people.store import guests
from chatbot.people.tables import accounts, chats, mergers, players

_ACCOUNTS = select(*accounts.c["player_id", "platform", "external_id"]).where(
    accounts.c.player_id.in_(bindparam("ids"))
)
_NAMELESS = update(players).values(name="", client_language=None, settings={})


async def accounts_of(tx: Transaction, player: PlayerId) -> list[Address]:
    return (await accounts_of_each(tx, [player]))[player]


async def accounts_of_each(
    tx: Transaction, ids: Collection[PlayerId]
) -> dict[PlayerId, list[Address]]:
    found: dict[PlayerId, list[Address]] = {player: [] for player in ids}
    for player, platform, account in await tx.execute(_ACCOUNTS, {"ids": list(ids)}):
        found[player].append(Address(Platform(platform), account))
    return found


async def begin_merger(tx: Transaction, kept: PlayerId, absorbed: PlayerId) -> None:
    """Move `absorbed`'s accounts and chats to `kept`. It stays, nameless, until `end_merger`."""
    if await tx.scalar(select(players.c.delisted).where(players.c.id == absorbed)):
        await tx.execute(update(players).where(players.c.id == kept).values(delisted=True))
    await tx.repoint([accounts.c.player_id, chats.c.owner_id, mergers.c.kept_id], absorbed, kept)
    await guests.remove(tx, absorbed)
    await tx.execute(_NAMELESS.where(players.c.id == absorbed))
    await tx.execute(insert(mergers).values(absorbed_id=absorbed, kept_id=kept))


async def merged_into(tx: Transaction, absorbed: PlayerId) -> PlayerId | None:
    kept: PlayerId | None = await tx.scalar(
        select(mergers.c.kept_id).filter_by(absorbed_id=absorbed)
    )
    return kept


async def being_merged_into(tx: Transaction, kept: PlayerId) -> PlayerId | None:
    absorbed: PlayerId | None = await tx.scalar(
        select(mergers.c.absorbed_id).filter_by(kept_id=kept)
    )
    return absorbed


async def end_merger(tx: Transaction, absorbed: PlayerId) -> None:
    """Delete the absorbed player. No other row may still refer to them."""
    await tx.execute(delete(mergers).where(mergers.c.absorbed_id == absorbed))
    await tx.execute(delete(players).where(players.c.id == absorbed))


async def erase(tx: Transaction, player: PlayerId) -> None:
    """Delete everything that identifies a player. A nameless row stays for opponents' histories."""
    theirs = chats.c.owner_id == player
    for platform, chat in (
        await tx.execute(select(chats.c.platform, chats.c.external_id).where(theirs))
    ).all():
        # A Telegram message's receipt begins with its chat's id, which in private is the user's.
        from_there = receipts.c.platform == platform, StartsWith(receipts.c.event_id, f"{chat}:")
        await tx.execute(delete(receipts).where(*from_there))
    await tx.execute(delete(chats).where(theirs))
    await tx.execute(delete(accounts).where(accounts.c.player_id == player))
    await tx.execute(_NAMELESS.where(players.c.id == player))
