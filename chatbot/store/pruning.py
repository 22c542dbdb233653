"""Deleting the rows that have outlived their use."""

from sqlalchemy import delete, select

from chatbot.rules.clock import DAY
from chatbot.store.database import Transaction
from chatbot.store.schema import link_codes, notices, receipts

RECEIPT_LIFETIME = 2 * DAY
"""Telegram keeps an unconfirmed update for one day."""
_RECEIPTS_AT_ONCE = 2000


async def prune(tx: Transaction, now: float) -> bool:
    """Whether there is more to delete than one short transaction could."""
    await tx.execute(delete(notices).where(notices.c.expires_at < now))
    # An expired code is kept for a while, so that whoever tries it can be told what is wrong.
    await tx.execute(delete(link_codes).where(link_codes.c.expires_at < now - DAY))
    old = select(receipts.c.at).where(receipts.c.at < now - RECEIPT_LIFETIME)
    stop = await tx.scalar(old.order_by(receipts.c.at).offset(_RECEIPTS_AT_ONCE).limit(1))
    await tx.execute(delete(receipts).where(receipts.c.at <= (stop or now - RECEIPT_LIFETIME)))
    return stop is not None
