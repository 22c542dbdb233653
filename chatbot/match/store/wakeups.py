"""The times at which features want to be called. Each kind has one time for each subject."""

from sqlalchemy import bindparam, delete, insert, select

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.match.tables import wakeups

PLAY_DRAFT = "play draft"
"""The kind of the wake-up that plays a completed draft, a few seconds after its last tap."""

_IS_DUE = wakeups.c.at <= bindparam("now")
_DUE = Prepared(
    select(wakeups.c.kind, wakeups.c.subject).where(_IS_DUE).order_by(wakeups.c.at).limit(500)
)
_ADD = Prepared(insert(wakeups))
_IS_IT = wakeups.c.kind == bindparam("kind"), wakeups.c.subject == bindparam("subject")
_REMOVE = delete(wakeups).where(*_IS_IT)
_CANCEL = Prepared(_REMOVE)
_REMOVE_IF_DUE = Prepared(_REMOVE.where(_IS_DUE))
_TIME = Prepared(select(wakeups.c.at).where(*_IS_IT))


async def schedule(tx: Transaction, kind: str, subject: int, at: float) -> None:
    """Set the time of a wake-up, in place of any earlier one."""
    await cancel(tx, kind, subject)
    await tx.run(_ADD, {"kind": kind, "subject": subject, "at": at})


async def cancel(tx: Transaction, kind: str, subject: int) -> None:
    await tx.run(_CANCEL, {"kind": kind, "subject": subject})


async def is_scheduled(tx: Transaction, kind: str, subject: int) -> bool:
    return await tx.value(_TIME, {"kind": kind, "subject": subject}) is not None


async def due(tx: Transaction, now: float) -> list[tuple[str, int]]:
    return [(kind, subject) for kind, subject in await tx.run(_DUE, {"now": now})]


async def remove_if_due(tx: Transaction, kind: str, subject: int, now: float) -> None:
    await tx.run(_REMOVE_IF_DUE, {"kind": kind, "subject": subject, "now": now})
