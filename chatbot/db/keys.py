"""A key-value store for values that belong to the whole installation."""

from sqlalchemy import delete, insert, select

from chatbot.db.database import Transaction
from chatbot.db.tables import keys

RESTORED = "restored"
"""Present in a backup or a copy, until a bot has given its open matches new dice."""


async def get(tx: Transaction, name: str) -> bytes | None:
    value: bytes | None = await tx.scalar(select(keys.c.value).where(keys.c.name == name))
    return value


async def put(tx: Transaction, name: str, value: bytes) -> None:
    await remove(tx, name)
    await tx.execute(insert(keys).values(name=name, value=value))


async def remove(tx: Transaction, name: str) -> None:
    await tx.execute(delete(keys).where(keys.c.name == name))
