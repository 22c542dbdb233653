"""One pending write to a chat."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from typing import NamedTuple

from chatbot.db.database import Transaction
from chatbot.db.errors import DatabaseUnavailable
from chatbot.delivery.budget import Rank

Send = Callable[[], Awaitable[None]]


class Job(NamedTuple):
    subject: Hashable
    """Names the job in the log, and stays the same when the job is retried."""
    prepare: Callable[[Transaction], Awaitable[Send]]
    """Reads what to show, and returns the call that shows it."""
    rank: Rank = Rank.NEEDED
    request: int = 0
    """Changes when somebody asks for the write again, which ends any wait after a failure."""


async def retry_until_saved(record: Send) -> None:
    """Record a sent message, retrying until the database is back, so that it is not sent again."""
    while True:
        with suppress(DatabaseUnavailable):
            return await record()
        await asyncio.sleep(1)
