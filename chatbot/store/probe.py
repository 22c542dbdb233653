"""Trying whether the database could take a move. A probe leaves every row as it was."""

import secrets

from sqlalchemy import Executable, delete, insert, select

from chatbot.store import schema
from chatbot.store.database import Transaction
from chatbot.store.schema import keys, receipts

_NAME = "probe"
_ROOM = 256 * 1024
"""Bytes. More than a move and its result write."""
_READ_BY_A_MOVE = "players accounts communities chats matches seats events boards notices"
_USUAL: list[Executable] = [
    *(
        select(*table.primary_key).order_by(*(key.desc() for key in table.primary_key)).limit(1)
        for table in map(schema.metadata.tables.__getitem__, _READ_BY_A_MOVE.split())
    ),
    insert(receipts).values(platform=_NAME, event_id=_NAME, at=0),
    delete(receipts).where(receipts.c.platform == _NAME, receipts.c.event_id == _NAME),
]


def claim_room() -> list[Executable]:
    """Statements that fail, at the latest when they are committed, if the disk is full."""
    ballast = secrets.token_bytes(_ROOM)  # Random, because PostgreSQL would compress a pattern.
    return [
        insert(keys).values(name=_NAME, value=ballast),
        delete(keys).where(keys.c.name == _NAME),
    ]


async def probe(tx: Transaction, *, for_room: bool) -> None:
    """Raises as a move would. A small write can fit on a full disk, so `for_room` makes a large."""
    for statement in _USUAL + (claim_room() if for_room else []):
        await tx.execute(statement)
