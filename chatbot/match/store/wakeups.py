"""The times at which features want to be called. Each kind has one time for each subject."""

from sqlalchemy import bindparam, delete, insert, literal, select, update

from chatbot.db.database import Transaction
from chatbot.db.prepared import Prepared
from chatbot.match.tables import wakeups
from chatbot.rules.clock import MINUTE

PLAY_DRAFT = "play draft"
"""The kind of the wake-up that plays a completed draft, a few seconds after its last tap."""

EARLY = "early "
"""Begins the kind of a wake-up's copy, which is due sooner because the host's clock went back."""
_SOON = 2 * MINUTE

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


async def set_back(tx: Transaction, before: float, now: float) -> None:
    """Have the wake-ups that were due soon run soon, after the clock went from `before` to `now`.

    Each gets an early copy and stays as it is, because one for a date does nothing until that date.
    """
    step, is_copy = before - now, wakeups.c.kind.startswith(EARLY)
    # A copy that is not so far ahead has been made for this step, at another platform's heartbeat.
    is_from_before = is_copy, wakeups.c.at > now + min(step, _SOON)
    await tx.execute(update(wakeups).where(*is_from_before).values(at=wakeups.c.at - step))
    copy, kind = wakeups.alias(), literal(EARLY) + wakeups.c.kind
    has_copy = select(copy).where(copy.c.kind == kind, copy.c.subject == wakeups.c.subject).exists()
    copies = select(kind, wakeups.c.subject, wakeups.c.at - step).where(
        wakeups.c.at.between(now, before + _SOON), ~is_copy, ~has_copy
    )
    await tx.execute(insert(wakeups).from_select(["kind", "subject", "at"], copies))
