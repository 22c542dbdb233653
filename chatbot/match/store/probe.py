"""Testing whether the database could store a move, without changing any row."""

from sqlalchemy import delete, insert, select

from chatbot.db.database import Transaction
from chatbot.db.disk import disk_space_probe
from chatbot.db.prepared import Prepared
from chatbot.db.tables import receipts
from chatbot.match.tables import boards, events, matches, notices, seats
from chatbot.people.tables import accounts, chats, communities, players

_NAME = "probe"
_READ_BY_A_MOVE = players, accounts, communities, chats, matches, seats, events, boards, notices
_LAST_KEYS = (
    select(key).order_by(*(each.desc() for each in (key, *others))).limit(1).scalar_subquery()
    for key, *others in (table.primary_key for table in _READ_BY_A_MOVE)
)
_STATEMENTS = (
    Prepared(select(*_LAST_KEYS)),
    Prepared(insert(receipts).values(platform=_NAME, event_id=_NAME, at=0)),
    Prepared(delete(receipts).where(receipts.c.platform == _NAME, receipts.c.event_id == _NAME)),
)


async def probe(tx: Transaction, *, check_disk_space: bool) -> None:
    """Read and write as a move does, and raise whatever a move would.

    `check_disk_space` adds a large write, because a small one can still fit on a full disk.
    """
    for prepared in _STATEMENTS:
        await tx.run(prepared, {})
    for statement in disk_space_probe() if check_disk_space else []:
        await tx.execute(statement)
