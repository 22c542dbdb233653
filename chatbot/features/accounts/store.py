"""The queries for the codes that link two accounts."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from chatbot.db.database import Transaction
from chatbot.db.statements import delete_some
from chatbot.features.accounts.tables import link_codes
from chatbot.identity import PlayerId
from chatbot.rules.clock import DAY


class LinkCode(NamedTuple):
    player: PlayerId
    expires_at: float
    claimant: PlayerId | None
    """The first player who sent the code. Nobody else can confirm it."""


async def issue_code(tx: Transaction, player: PlayerId, code: str, expires_at: float) -> None:
    """Store a code for the player, in place of any earlier one."""
    await drop_codes_of(tx, player)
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


async def drop_codes_of(tx: Transaction, *ids: PlayerId) -> None:
    theirs = link_codes.c.player_id.in_(ids) | link_codes.c.claimant_id.in_(ids)
    await tx.execute(delete(link_codes).where(theirs))


async def prune(tx: Transaction, now: float) -> bool:
    """Delete codes a day after they expire, so that a late user can be told of the expiry."""
    return await delete_some(tx, link_codes, link_codes.c.expires_at < now - DAY)
