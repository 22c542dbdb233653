"""Merging two players into one, and erasing a player's personal data."""

from sqlalchemy import delete, select, update

from chatbot.db.database import Transaction
from chatbot.db.tables import receipts
from chatbot.identity import Address, Platform, PlayerId
from chatbot.people.store import guests
from chatbot.people.tables import accounts, chats, players


async def accounts_of(tx: Transaction, player: PlayerId) -> list[Address]:
    theirs = select(accounts.c.platform, accounts.c.external_id).where(
        accounts.c.player_id == player
    )
    return [Address(Platform(platform), account) for platform, account in await tx.execute(theirs)]


async def merge(tx: Transaction, kept: PlayerId, absorbed: PlayerId) -> None:
    """Move `absorbed`'s accounts and chats to `kept`, and delete the absorbed player.

    No other row may still refer to that player.
    """
    if await tx.scalar(select(players.c.delisted).where(players.c.id == absorbed)):
        await tx.execute(update(players).where(players.c.id == kept).values(delisted=True))
    await tx.repoint([accounts.c.player_id, chats.c.owner_id], absorbed, kept)
    await guests.remove(tx, absorbed)
    await tx.execute(delete(players).where(players.c.id == absorbed))


async def erase(tx: Transaction, player: PlayerId) -> None:
    """Delete everything that identifies a player. A nameless row stays for opponents' histories."""
    theirs = chats.c.owner_id == player
    for platform, chat in (
        await tx.execute(select(chats.c.platform, chats.c.external_id).where(theirs))
    ).all():
        # A Telegram message's receipt begins with its chat's id, which in private is the user's.
        from_there = receipts.c.platform == platform, receipts.c.event_id.startswith(f"{chat}:")
        await tx.execute(delete(receipts).where(*from_there))
    await tx.execute(delete(chats).where(theirs))
    await tx.execute(delete(accounts).where(accounts.c.player_id == player))
    nameless = update(players).values(name="", client_language=None, settings={})
    await tx.execute(nameless.where(players.c.id == player))
