"""Which incoming events have been dealt with, since platforms may deliver one twice."""

from sqlalchemy import insert
from sqlalchemy.exc import IntegrityError

from chatbot.identity import Origin
from chatbot.store.database import Transaction
from chatbot.store.schema import receipts

_ISSUE = insert(receipts)


class AlreadyHandled(Exception):
    """The event has been here before."""


async def issue(tx: Transaction, origin: Origin, now: float) -> None:
    receipt = {"platform": origin.place.chat.platform, "event_id": origin.event_id, "at": now}
    try:
        await tx.execute(_ISSUE, receipt)
    except IntegrityError:
        raise AlreadyHandled from None
