"""Recording which events have been handled, since a platform may deliver one twice."""

from sqlalchemy import delete, insert, select
from sqlalchemy.exc import IntegrityError

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.db.tables import receipts
from chatbot.identity import Origin
from chatbot.rules.clock import DAY

RECEIPT_LIFETIME = 2 * DAY
"""Telegram keeps an unconfirmed update for one day."""
_RECEIPTS_AT_ONCE = 2000
_INSERT = Prepared(insert(receipts))


class AlreadyHandled(Exception):
    """The event already has a receipt."""


async def record(tx: Transaction, origin: Origin, now: float) -> None:
    receipt = {"platform": origin.place.chat.platform, "event_id": origin.event_id, "at": now}
    try:
        await tx.run(_INSERT, receipt)
    except IntegrityError:
        raise AlreadyHandled from None


async def prune(tx: Transaction, now: float) -> bool:
    """Delete a batch of old receipts, small enough for a short transaction. True if more remain."""
    old = select(receipts.c.at).where(receipts.c.at < now - RECEIPT_LIFETIME)
    stop = await tx.scalar(old.order_by(receipts.c.at).offset(_RECEIPTS_AT_ONCE).limit(1))
    await tx.execute(delete(receipts).where(receipts.c.at <= (stop or now - RECEIPT_LIFETIME)))
    return stop is not None
