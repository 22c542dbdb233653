"""One pending write to a chat."""

from collections.abc import Awaitable, Callable, Hashable
from typing import NamedTuple

from chatbot.db.database import Transaction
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
