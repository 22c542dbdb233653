"""Testing whether the database could store a move, without changing any row."""

from sqlalchemy import Executable, delete, insert, select

from chatbot.db.database import Transaction
from chatbot.db.disk import disk_space_probe
from chatbot.db.tables import receipts
from chatbot.match.tables import boards, events, matches, notices, seats
from chatbot.people.tables import accounts, chats, communities, players

_NAME = "probe"
_READ_BY_A_MOVE = players, accounts, communities, chats, matches, seats, events, boards, notices
_STATEMENTS: list[Executable] = [
    *(
        select(*table.primary_key).order_by(*(key.desc() for key in table.primary_key)).limit(1)
        for table in _READ_BY_A_MOVE
    ),
    insert(receipts).values(platform=_NAME, event_id=_NAME, at=0),
    delete(receipts).where(receipts.c.platform == _NAME, receipts.c.event_id == _NAME),
]


async def probe(tx: Transaction, *, check_disk_space: bool) -> None:
    """Read and write as a move does, and raise whatever a move would.

    `check_disk_space` adds a large write, because a small one can still fit on a full disk.
    """
    for statement in _STATEMENTS + (disk_space_probe() if check_disk_space else []):
        await tx.execute(statement)
