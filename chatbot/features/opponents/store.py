"""The queries for inline invitations."""

from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, delete, insert, select

from chatbot.db.database import Transaction
from chatbot.db.statements import delete_some
from chatbot.features.opponents.tables import inline_invitations as table
from chatbot.identity import Platform, PlayerId
from chatbot.match.manager import Change
from chatbot.match.store import snapshot
from chatbot.rules.clock import DAY
from chatbot.rules.game import NOBODY
from chatbot.rules.terms import Terms

_KEPT_AFTER_EXPIRY = 7 * DAY
"""The posted message stays in its chat, and whoever joins late is told that it has expired."""
_OPEN = (
    select(table)
    .where(table.c.player_id == bindparam("maker"), table.c.expires_at > bindparam("now"))
    .order_by(table.c.expires_at)
)


class InlineInvitation(NamedTuple):
    """An invitation that its maker may have posted. It has no match until somebody joins."""

    code: str
    maker: PlayerId
    platform: Platform
    """The platform whose private chat gets the maker's board."""
    terms: Terms
    seed: bytes
    expires_at: float


async def add(tx: Transaction, invitation: InlineInvitation) -> None:
    row = {
        "code": invitation.code,
        "player_id": invitation.maker,
        "platform": invitation.platform.value,
        "terms": snapshot.encode(snapshot.Snapshot(invitation.terms, None, NOBODY)),
        "seed": invitation.seed,
        "expires_at": invitation.expires_at,
    }
    await tx.execute(insert(table), row)


async def open_of(tx: Transaction, maker: PlayerId, now: float) -> list[InlineInvitation]:
    """Return the player's invitations that have not expired, the first to expire first."""
    return list(map(_from_row, await tx.execute(_OPEN, {"maker": maker, "now": now})))


async def take(tx: Transaction, code: str) -> InlineInvitation | None:
    """Delete the invitation with this code and return it, or return None if there is none."""
    row = (await tx.execute(select(table).where(table.c.code == code))).first()
    if row is None:
        return None
    await tx.execute(delete(table).where(table.c.code == code))
    return _from_row(row)


async def keep_latest(tx: Transaction, maker: PlayerId, count: int) -> None:
    """Delete all of the player's invitations but the `count` that expire last."""
    theirs = table.c.player_id == maker
    latest = select(table.c.code).where(theirs).order_by(table.c.expires_at.desc()).limit(count)
    await tx.execute(delete(table).where(theirs, table.c.code.not_in(latest)))


async def merge_players(change: Change, kept: PlayerId, absorbed: PlayerId) -> None:
    await change.tx.repoint([table.c.player_id], absorbed, kept)


async def forget(change: Change, player: PlayerId) -> None:
    await change.tx.execute(delete(table).where(table.c.player_id == player))


async def remove_all(change: Change) -> None:
    """Delete all invitations after a restore. New seeds would not match the posted hashes."""
    await change.tx.execute(delete(table))


async def prune(change: Change) -> bool:
    is_old = table.c.expires_at < change.now - _KEPT_AFTER_EXPIRY
    return await delete_some(change.tx, table, is_old)


def _from_row(row: Row[Any]) -> InlineInvitation:
    terms, platform = snapshot.decode(row.terms).terms, Platform(row.platform)
    return InlineInvitation(row.code, row.player_id, platform, terms, row.seed, row.expires_at)
