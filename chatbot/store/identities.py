"""Joining two players into one, and erasing one."""

from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, update

from chatbot.identity import Address, MatchId, Platform, PlayerId
from chatbot.store import schema
from chatbot.store.database import Transaction
from chatbot.store.records import Status
from chatbot.store.schema import (
    accounts,
    boards,
    chats,
    link_codes,
    matches,
    notices,
    players,
    receipts,
)

_POINTING_AT_PLAYERS = (
    accounts.c.player_id,
    chats.c.owner_id,
    schema.seats.c.player_id,
    schema.tournaments.c.creator_id,
    schema.entrants.c.player_id,
    schema.uploads.c.player_id,
    schema.puzzles.c.player_id,
)


class LinkCode(NamedTuple):
    player: PlayerId
    expires_at: float
    claimant: PlayerId | None
    """Whoever sent it first. Nobody else can confirm it."""


async def accounts_of(tx: Transaction, player: PlayerId) -> list[Address]:
    theirs = select(accounts.c.platform, accounts.c.external_id).where(
        accounts.c.player_id == player
    )
    return [Address(Platform(platform), account) for platform, account in await tx.execute(theirs)]


async def issue_code(tx: Transaction, player: PlayerId, code: str, expires_at: float) -> None:
    """It replaces any earlier one."""
    await _drop_codes(tx, player)
    await tx.execute(insert(link_codes).values(code=code, player_id=player, expires_at=expires_at))


async def find_code(tx: Transaction, code: str) -> LinkCode | None:
    query = select(*link_codes.c["player_id", "expires_at", "claimant_id"])
    row = (await tx.execute(query.where(link_codes.c.code == code))).first()
    return LinkCode(*row) if row else None


async def claim_code(tx: Transaction, code: str, claimant: PlayerId) -> None:
    await tx.execute(
        update(link_codes).where(link_codes.c.code == code).values(claimant_id=claimant)
    )


async def drop_code(tx: Transaction, code: str) -> None:
    await tx.execute(delete(link_codes).where(link_codes.c.code == code))


async def merge(tx: Transaction, kept: PlayerId, absorbed: PlayerId) -> None:
    """Everything but ratings, which `ratings.merge` must have moved first."""
    await _drop_codes(tx, kept, absorbed)
    if await tx.scalar(select(players.c.delisted).where(players.c.id == absorbed)):
        await tx.execute(update(players).where(players.c.id == kept).values(delisted=True))
    for column in _POINTING_AT_PLAYERS:
        await tx.execute(update(column.table).where(column == absorbed).values({column: kept}))
    await tx.execute(delete(players).where(players.c.id == absorbed))


async def erase(tx: Transaction, player: PlayerId) -> None:
    """Leave a nameless player for opponents' histories, and nothing that leads to a person."""
    theirs = chats.c.owner_id == player
    for platform, chat in (
        await tx.execute(select(chats.c.platform, chats.c.external_id).where(theirs))
    ).all():
        # A Telegram message's receipt begins with its chat's id, which in private is the user's.
        from_there = receipts.c.platform == platform, receipts.c.event_id.startswith(f"{chat}:")
        await tx.execute(delete(receipts).where(*from_there))
    for table in (notices, boards):
        await tx.execute(delete(table).where(table.c.chat_id.in_(select(chats.c.id).where(theirs))))
    await tx.execute(delete(chats).where(theirs))
    await _drop_codes(tx, player)
    for table in (accounts, schema.uploads, schema.puzzles):
        await tx.execute(delete(table).where(table.c.player_id == player))
    nameless = update(players).values(name="", client_language=None, settings={})
    await tx.execute(nameless.where(players.c.id == player))


async def offers_by_handle(tx: Transaction, player: PlayerId) -> list[MatchId]:
    """Open challenges that name one of the player's handles."""
    handles = select(accounts.c.handle).where(accounts.c.player_id == player)
    named = matches.c.status == Status.OFFERED, func.lower(matches.c.invited_handle).in_(handles)
    return list(await tx.scalars(select(matches.c.id).where(*named)))


async def _drop_codes(tx: Transaction, *ids: PlayerId) -> None:
    theirs = link_codes.c.player_id.in_(ids) | link_codes.c.claimant_id.in_(ids)
    await tx.execute(delete(link_codes).where(theirs))
