"""Withdrawing many offers at once, and deleting those that closed long ago without a match."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, func, select, true, update

from chatbot.db.database import Transaction
from chatbot.identity import Address, MatchId, Platform
from chatbot.match.store.records import Offer, Status
from chatbot.match.tables import boards, matches, notices, seats
from chatbot.people.tables import chats
from chatbot.rules.clock import DAY

KEPT_FOR = 30 * DAY
"""Until then, whoever presses an old offer's button is told how it closed."""
OF_EVENTS = Offer.ROUND, Offer.FIXTURE
"""A pairing may refer to an offer of these kinds, so the `tournaments` feature deletes them."""
_OTHERS = [offer for offer in Offer if offer not in OF_EVENTS]
_CLOSED = Status.DECLINED, Status.WITHDRAWN, Status.EXPIRED, Status.PAIRED
_PRUNED_AT_ONCE = 100


async def withdraw(tx: Transaction, ids: Collection[MatchId], now: float) -> set[Address]:
    """Withdraw those of these offers that are open, and return the chats that show them."""
    is_open = matches.c.id.in_(ids), matches.c.status + "" == Status.OFFERED
    unwatched = dict.fromkeys(("invited_handle", "clock_platform", "clock_since", "wake_at"))
    closing = update(matches).where(*is_open).values(**unwatched, revision=matches.c.revision + 1)
    closing = closing.values(status=Status.WITHDRAWN, ended_at=now)
    closed = list(await tx.scalars(closing.returning(matches.c.id)))
    await tx.execute(update(seats).where(seats.c.match_id.in_(closed)).values(ended_at=now))
    revision = select(matches.c.revision).where(matches.c.id == boards.c.match_id).scalar_subquery()
    behind = {"wanted": revision, "needed": revision, "is_over": true()}
    redraw = update(boards).where(boards.c.match_id.in_(closed)).values(behind)
    await tx.execute(redraw.values(behind_since=func.coalesce(boards.c.behind_since, now)))
    shown = select(chats.c.platform, chats.c.external_id).join(boards)
    rows = await tx.execute(shown.where(boards.c.match_id.in_(closed)).distinct())
    return {Address(Platform(platform), chat) for platform, chat in rows}


async def prune(
    tx: Transaction, now: float, kinds: Collection[Offer] = _OTHERS, *only: ColumnElement[bool]
) -> bool:
    """Delete a batch of old offers of these kinds. Returns whether more may remain.

    The newest row always stays, or SQLite would give its number, and so its buttons, to a new one.
    """
    newest = select(func.max(matches.c.id)).correlate(None).scalar_subquery()
    is_closed = matches.c.status.in_(_CLOSED), matches.c.offer.in_(kinds)
    is_old = matches.c.ended_at < now - KEPT_FOR, matches.c.id + 0 < newest
    query = select(matches.c.id).where(*is_closed, *is_old, *only)
    if old := list(await tx.scalars(query.limit(_PRUNED_AT_ONCE))):
        for table in (notices, boards, seats):
            await tx.execute(delete(table).where(table.c.match_id.in_(old)))
        await tx.execute(delete(matches).where(matches.c.id.in_(old)))
    return len(old) == _PRUNED_AT_ONCE
